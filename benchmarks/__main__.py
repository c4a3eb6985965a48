"""Runs the benchmarks, and prints their figures as Markdown."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import chat, engine, recaps, retraining, training_speed, yardstick
from benchmarks.figures import Figure

GROUPS: dict[str, Sequence[Callable[[], list[Figure]]]] = {
    "engine": (engine.on_the_cpu, engine.on_the_gpu, engine.rounding_loss),
    "chat": (*chat.BENCHMARKS, yardstick.gpt2_small_with_beams),
    "training": (training_speed.tokens_a_second, retraining.seconds_to_learn),
    "recaps": (recaps.rouge, recaps.seconds),
}


def main(
    groups: Annotated[
        list[str] | None, typer.Argument(help=", ".join(GROUPS), show_default="all")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the engines to this image.")] = None,
) -> None:
    """Measure Taberna on this machine, which should be doing nothing else."""
    if unknown := set(groups or ()) - GROUPS.keys():
        raise typer.BadParameter(f"no group {min(unknown)!r}; choose from {', '.join(GROUPS)}")
    print("| Measure | Result | Target |\n|---|---|---|")
    for group in groups or GROUPS:
        for benchmark in GROUPS[group]:
            figures = benchmark()
            for figure in figures:
                digits = ",.0f" if abs(figure.value) >= 100 else ".3g"
                result = f"{figure.value:{digits}} {figure.unit}"
                print(f"| {figure.name} | {result} | {figure.target} |", flush=True)
            if plot and benchmark is engine.on_the_cpu:
                engine.plot(figures, plot)


if __name__ == "__main__":
    typer.run(main)
