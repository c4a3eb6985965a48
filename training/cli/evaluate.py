"""`taberna-train eval`."""

from pathlib import Path
from random import Random
from typing import Annotated

from typer import Option

from model.bundle import DEFAULT_BUNDLE
from training.cli.options import CorpusFolder
from training.corpus import DEFAULT_CORPUS, Corpus
from training.errors import TrainingError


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
