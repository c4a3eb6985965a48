"""The `taberna-train` command. Heavy modules are imported only by the subcommand that runs."""

import json
import sys
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from platformdirs import user_cache_path
from typer import Argument, Option

from model.bundle import DEFAULT_BUNDLE, SCREEN
from model.errors import BundleError, DeviceError
from training.corpus import DEFAULT_CORPUS, Corpus
from training.errors import TrainingError
from training.recipe import read_recipe

app = typer.Typer(
    help="Train and evaluate Taberna's models.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

CorpusFolder = Annotated[Path, Option(help="A corpus folder.", show_default="the built-in one")]


@app.command()
def build(
    out: Annotated[Path, Option(help="The folder to create for the bundle.")],
    recipe: Annotated[str, Argument(help="default, baseline or a TOML file.")] = "default",
    corpus: CorpusFolder = DEFAULT_CORPUS,
    checkpoints: Annotated[
        Path | None, Option(help="Where checkpoints go.", show_default="the user's cache folder")
    ] = None,
    screen: Annotated[
        Path, Option(help="A screening classifier.", show_default="the built-in one")
    ] = DEFAULT_BUNDLE / SCREEN,
) -> None:
    """Train a bundle from a recipe. Run it again to resume."""
    chosen, written = read_recipe(recipe), Corpus.read(corpus)
    from training.build import build_bundle

    work = checkpoints or user_cache_path("taberna") / "checkpoints"
    if manifest := build_bundle(chosen, written, out, work, screen):
        print(manifest.model_dump_json(include={"id", "scores"}))


@app.command("eval")
def evaluate(
    model: Annotated[Path, Option(help="The bundle.", show_default="built-in")] = DEFAULT_BUNDLE,
    kind: Annotated[list[str] | None, Option(help="Repeatable.", show_default="all")] = None,
    count: Annotated[int, Option("-n", min=1, help="Texts with no theme, per kind.")] = 1000,
    graded: Annotated[int, Option(min=1, help="Texts of each other system and on a sheet.")] = 200,
    baseline: Annotated[Path | None, Option(help="A `baseline` bundle to compare.")] = None,
    sheet: Annotated[Path | None, Option(help="Write a blind sheet in this new folder.")] = None,
    score: Annotated[
        Path | None, Option(help="Only score the filled sheet in this folder.")
    ] = None,
    seed: int = 0,
    device: str = "auto",
    corpus: CorpusFolder = DEFAULT_CORPUS,
) -> None:
    """Measure what chat would serve, write a blind sheet for grading, or score a filled one."""
    from model.writer import Writer
    from training.evaluation import report

    if score:
        print(report.grades_table(score))
        return
    if sheet and sheet.exists():
        raise TrainingError(f"{sheet} exists and may hold grades; choose another --sheet")
    written, writer, rng = Corpus.read(corpus), Writer(model, device), Random(seed)
    if unknown := set(kind or ()) - set(writer.manifest.kinds):
        raise TrainingError(f"No kind {min(unknown)!r} in {', '.join(writer.manifest.kinds)}")
    samples = report.draw_samples(
        writer,
        Writer(baseline, device) if baseline else None,
        written,
        kind or writer.manifest.kinds,
        report.Sizes(count, graded),
        rng,
    )
    print(report.measures_table(samples, written))
    if sheet:
        report.write_sheet(sheet, samples, graded, rng)


@app.command()
def screen(
    hatecheck: Annotated[Path, Option(help="Spanish HateCheck cases, as CSV.")],
    out: Annotated[Path, Option(help="The file to write the classifier to.")],
    corpus: CorpusFolder = DEFAULT_CORPUS,
) -> None:
    """Train the screening classifier, and print its held-out figures."""
    from training.screening.build import build_classifier

    print(json.dumps(build_classifier(hatecheck, corpus, out), indent=2))


def main() -> None:
    try:
        app()
    except (TrainingError, BundleError, DeviceError, OSError) as error:
        sys.exit(f"taberna-train: {error}")
