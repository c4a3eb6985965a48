"""`taberna-train models`. A running bot takes up each change by itself."""

import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

from model.bundle import MANIFEST, read_manifest
from model.errors import BundleError
from model.locations import Locations
from model.registry import Registry, State
from training import progress
from training.errors import TrainingError
from training.markdown import table
from training.retraining.verdict import Outcome, Verdict

models = Typer(help="List, promote, try out and roll back bundles.")

Model = Annotated[str, Argument(help="A name from the list, or the folder of a built bundle.")]
Force = Annotated[bool, Option("--force", help="Even if it failed the gate.")]


@models.callback(invoke_without_command=True)
def _list_by_default(context: Context) -> None:
    if context.invoked_subcommand is None:
        list_models()


@models.command("list")
def list_models() -> None:
    """Show every model, the oldest first. This is the default."""
    registry = Locations().registry
    state = registry.state()
    rows = {
        name: {"serving": _role(name, state), **_history(registry.folder(name))}
        for name in registry.names()
    }
    print(table("model", rows))
    _warn_of_override(registry)


@models.command()
def promote(model: Model, force: Force = False) -> None:
    """Make a model the active one, and end any trial."""
    registry = Locations().registry
    _report(registry, registry.promote(_admitted(registry, model, force)))


@models.command()
def rollback() -> None:
    """Undo the latest promotion, and end any trial."""
    registry = Locations().registry
    _report(registry, registry.roll_back())


@models.command()
def trial(
    model: Model,
    share: Annotated[float, Option(help="Of all requests.")] = 0.2,
    force: Force = False,
) -> None:
    """Give a model a share of the requests, for `taberna stats` to compare."""
    registry = Locations().registry
    _report(registry, registry.start_trial(_admitted(registry, model, force), share, time.time()))


@models.command()
def end_trial() -> None:
    """Give all requests back to the active model."""
    registry = Locations().registry
    _report(registry, registry.end_trial())


@models.command()
def remove(model: Annotated[str, Argument(help="A name from the list.")]) -> None:
    """Delete a model that is not serving, with its frozen ratings."""
    Locations().registry.remove(model)
    print(f"Removed {model}.")


def _admitted(registry: Registry, model: str, force: bool) -> str:
    is_folder = model not in registry.names() and Path(model).is_dir()
    verdict = Verdict.read(Path(model) if is_folder else registry.folder(model))
    if verdict and verdict.outcome is Outcome.FAILED and not force:
        raise TrainingError(f"{model} {verdict.in_words()}; --force serves it all the same")
    return registry.add(Path(model)) if is_folder else model


def _role(name: str, state: State) -> str:
    if state.trial and state.trial.model == name:
        return f"on trial, {state.trial.share:.0%}"
    return "active" if name == state.active else ""


def _history(folder: Path) -> dict[str, object]:
    try:
        manifest, verdict = read_manifest(folder), Verdict.read(folder)
    except BundleError:
        return {"gate": "damaged"}
    added = time.localtime((folder / MANIFEST).stat().st_mtime)
    return {
        "added": time.strftime("%Y-%m-%d %H:%M", added),
        "made from": manifest.parent or "the corpus",
        "gate": verdict.outcome if verdict else "",
    }


def _report(registry: Registry, state: State) -> None:
    on_trial = f", and {state.trial.model} gets {state.trial.share:.0%}" if state.trial else ""
    print(f"{state.active} is active{on_trial}.")
    _warn_of_override(registry)


def _warn_of_override(registry: Registry) -> None:
    if registry.override:
        progress.note(f"While TABERNA_MODEL is set, the bot serves {registry.override} alone")
