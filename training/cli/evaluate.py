"""`taberna-train eval`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from model.locations import Locations
from training import progress
from training.cli.options import CorpusFolder
from training.corpus import DEFAULT_CORPUS, Corpus
from training.errors import TrainingError


def evaluate(
    model: Annotated[Path | None, Option(help="A bundle.", show_default="the active one")] = None,
    page: Annotated[Path, Option(dir_okay=False, help="The HTML file to write.")] = Path(
        "taberna-report.html"
    ),
    kind: Annotated[list[str] | None, Option(help="Repeatable.", show_default="all")] = None,
    count: Annotated[int, Option("-n", min=1, help="Texts with no theme, per kind.")] = 100,
    graded: Annotated[int, Option(min=1, help="Texts of each other system and on a sheet.")] = 50,
    baseline: Annotated[list[Path] | None, Option(help="A bundle to compare. Repeatable.")] = None,
    sheet: Annotated[Path | None, Option(help="Write a blind sheet in this new folder.")] = None,
    grades: Annotated[
        Path | None, Option(help="Add the grades of the filled sheet in this folder.")
    ] = None,
    score: Annotated[
        Path | None, Option(help="Only score the filled sheet in this folder.")
    ] = None,
    seed: int = 0,
    device: str = "auto",
    corpus: CorpusFolder = DEFAULT_CORPUS,
) -> None:
    """Measure what chat would serve, print the figures, and write them up as a page."""
    from training.evaluation import tables
    from training.evaluation.report import Evaluation, read_grades, run_evaluation

    if score:
        print(tables.grades_table(read_grades(score)))
        return
    from training.evaluation.page import render_page

    if sheet and sheet.exists():
        raise TrainingError(f"{sheet} exists and may hold grades; choose another --sheet")
    scored = read_grades(grades) if grades else {}
    page.parent.mkdir(parents=True, exist_ok=True)
    locations = Locations()
    bundle = model or locations.registry.active()
    asked = Evaluation(bundle, baseline or (), kind or (), count, graded, seed, device)
    report = run_evaluation(asked, Corpus.read(corpus), locations.taberna_home, sheet)
    print(tables.systems_table(report, scored), end="\n\n")
    print(tables.measures_table(report), tables.decodings_table(report), sep="\n\n")
    if scored:
        print(f"\n{tables.grades_table(scored)}")
    page.write_text(render_page(report, scored, locations.taberna_home), "utf-8")
    progress.note(f"The report is in {page}")
