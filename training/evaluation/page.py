"""A report as one HTML page, which needs no network and runs no script."""

from datetime import UTC, datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from training.errors import TrainingError
from training.evaluation import charts
from training.evaluation.ratings import read_ratings
from training.evaluation.report import Grades, Report
from training.evaluation.tables import systems_rows


def render_page(report: Report, grades: Grades, home: Path) -> str:
    try:
        ratings, problem = read_ratings(home), ""
    except TrainingError as error:  # no reason to lose the rest
        ratings, problem = None, str(error)
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html").render(
        report=report,
        grades=grades,
        systems=systems_rows(report, grades),
        ratings=ratings,
        ratings_problem=problem,
        charts=charts,
        now=datetime.now(UTC),
    )
