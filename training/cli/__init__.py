"""The `taberna-train` command. Heavy modules are imported only by the subcommand that runs."""

import sys

import typer

from model.errors import BundleError, DeviceError
from training.cli.build import build
from training.cli.evaluate import evaluate
from training.cli.heads import heads
from training.cli.innkeeper import innkeeper
from training.cli.models import models
from training.cli.recap import recap
from training.cli.retrain import retrain
from training.cli.screen import screen
from training.errors import TrainingError
from training.importing.command import import_lists

app = typer.Typer(
    help="Train and evaluate Taberna's models.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("import")(import_lists)
app.command()(build)
app.command()(retrain)
app.command("eval")(evaluate)
app.add_typer(models, name="models")
app.command()(screen)
app.command()(recap)
app.command()(heads)
app.add_typer(innkeeper, name="innkeeper")


def main() -> None:
    try:
        app()
    except (TrainingError, BundleError, DeviceError, OSError) as error:
        sys.exit(f"taberna-train: {error}")
