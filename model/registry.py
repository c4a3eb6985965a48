"""The bundles under TABERNA_HOME/models, and which of them serve. Needs no torch."""

import re
import shutil
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from pydantic import Field, ValidationError

from model.bundle import DEFAULT_BUNDLE, MANIFEST, read_manifest, verify
from model.errors import BundleError
from model.files import locked, publish, write_atomically
from model.orders import Record

# Known by this name rather than its id, which changes with each release.
SHIPPED = "shipped"

_FOLDER_NAME = re.compile(r"\w[\w. +-]*")


class RegistryError(BundleError):
    """The registry is damaged, or cannot do what was asked. Nothing has changed."""


class Trial(Record):
    model: str
    share: float = Field(gt=0, lt=1)
    """Of all requests."""
    since: float


class State(Record):
    active: str = SHIPPED
    history: tuple[str, ...] = ()
    """What was active before, the latest last."""
    trial: Trial | None = None


@dataclass(frozen=True)
class Lineup:
    """The folders that should be serving."""

    active: Path
    trial: Path | None = None
    trial_share: float = 0


class Registry:
    """A model's name is its id, or SHIPPED. Any process may read or change it at any time."""

    def __init__(self, home: Path, override: Path | None = None) -> None:
        """`override` is a bundle to serve alone, whatever has been promoted."""
        self.override = override
        self.root = home / "models"
        self._state_file = self.root / "state.json"

    def state(self) -> State:
        try:
            return State.model_validate_json(self._state_file.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return State()
        except ValidationError:
            raise RegistryError(
                f"{self._state_file} is damaged; delete it to go back to the shipped model"
            ) from None

    def lineup(self) -> Lineup:
        if self.override:
            return Lineup(self.override)
        state = self.state()
        if not state.trial:
            return Lineup(self.folder(state.active))
        return Lineup(self.folder(state.active), self.folder(state.trial.model), state.trial.share)

    def active(self) -> Path:
        return self.lineup().active

    def folder(self, name: str) -> Path:
        return DEFAULT_BUNDLE if name == SHIPPED else self.root / name

    def names(self) -> list[str]:
        """The shipped model, then the others from oldest to newest."""
        manifests = sorted(self.root.glob(f"[!.]*/{MANIFEST}"), key=lambda at: at.stat().st_mtime)
        return [SHIPPED, *(manifest.parent.name for manifest in manifests)]

    def add(self, bundle: Path) -> str:
        """Keep a copy of a bundle, without serving it, and return its name."""
        manifest = verify(bundle)
        if not _FOLDER_NAME.fullmatch(manifest.id):
            raise RegistryError(f"The id {manifest.id!r} cannot name a folder")
        with locked(self.root):
            if manifest.id not in self.names():
                draft = self._empty_scratch()
                shutil.copytree(bundle, draft, copy_function=shutil.copyfile)
                publish(draft, self.folder(manifest.id))
        return manifest.id

    def remove(self, name: str) -> State:
        """Delete a bundle that is not serving. A rollback then passes over it."""
        with locked(self.root):
            state, name = self.state(), self._known(name)
            if name in (SHIPPED, state.active, state.trial and state.trial.model):
                raise RegistryError(f"{name} is shipped, active or on trial, and has to stay")
            kept = (each for each in (*state.history, state.active) if each != name)
            *history, _ = (each for each, _ in groupby(kept))
            state = self._save(state.model_copy(update={"history": tuple(history)}))
            shutil.rmtree(self.folder(name).replace(self._empty_scratch()))
            return state

    def promote(self, name: str) -> State:
        """Make a model the active one, and end any trial."""
        with locked(self.root):
            state, name = self.state(), self._checked(name)
            if name == state.active:
                raise RegistryError(f"{name} is already the active model")
            return self._save(State(active=name, history=(*state.history, state.active)))

    def roll_back(self) -> State:
        """Undo the latest promotion, and end any trial."""
        with locked(self.root):
            history = self.state().history
            if not history:
                raise RegistryError("There is no promotion to roll back")
            return self._save(State(active=self._checked(history[-1]), history=history[:-1]))

    def start_trial(self, name: str, share: float, now: float) -> State:
        """Give a model a share of the requests. Changing only the share keeps the trial's start."""
        if not 0 < share < 1:
            raise RegistryError(f"A trial's share is above 0 and below 1, and {share:g} is not")
        with locked(self.root):
            state, name = self.state(), self._checked(name)
            if name == state.active:
                raise RegistryError(f"{name} is already the active model")
            since = state.trial.since if state.trial and state.trial.model == name else now
            trial = Trial(model=name, share=share, since=since)
            return self._save(state.model_copy(update={"trial": trial}))

    def end_trial(self) -> State:
        with locked(self.root):
            state = self.state()
            if not state.trial:
                raise RegistryError("No model is on trial")
            return self._save(state.model_copy(update={"trial": None}))

    def _checked(self, name: str) -> str:
        """The name under which an intact bundle is kept."""
        name = self._known(name)
        verify(self.folder(name))
        return name

    def _known(self, name: str) -> str:
        if name in self.names():
            return name
        if name == read_manifest(DEFAULT_BUNDLE).id:
            return SHIPPED
        raise RegistryError(f"No model {name!r}; there are {', '.join(self.names())}")

    def _empty_scratch(self) -> Path:
        """A path for a bundle on its way in or out, where an interruption does no harm."""
        scratch = self.root / ".scratch"
        shutil.rmtree(scratch, ignore_errors=True)
        return scratch

    def _save(self, state: State) -> State:
        write_atomically(self._state_file, state.model_dump_json(indent=2).encode())
        return state
