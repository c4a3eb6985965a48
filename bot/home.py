"""The folder that holds all state, each file readable by its owner alone."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import FatalError
from model.files import PRIVATE_FILE, PRIVATE_FOLDER, write_atomically
from model.registry import Registry

OTHERS = 0o077
KEY_BYTES = 32


class HomeInUseError(FatalError):
    """Another instance holds the folder."""


@dataclass(frozen=True)
class Home:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "taberna.db"

    @property
    def key(self) -> Path:
        return self.path / "players.key"

    @property
    def models(self) -> Path:
        return Registry(self.path).root

    @property
    def pool(self) -> Path:
        return self.path / "pool.db"

    @property
    def console_history(self) -> Path:
        return self.path / "console-history"

    @property
    def discord_commands(self) -> Path:
        return self.path / "discord-commands.json"

    def existing_database(self) -> Path:
        """For commands to which a new, empty database would give a wrong answer."""
        if not self.database.exists():
            raise FatalError(f"There is no database in {self.path}; check TABERNA_HOME")
        return self.database

    def irreplaceable(self) -> list[Path]:
        """What there is of the state that could not be made again."""
        logs = self.path.glob(f"{self.database.name}-*")
        return [path for path in (self.key, self.models, *logs, self.database) if path.exists()]

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Create the folder if need be, and keep other instances out of it."""
        lock = FileLock(self.path / "taberna.lock", blocking=False, mode=PRIVATE_FILE)
        try:
            self.path.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
            for path in self.irreplaceable():  # it may have been copied in by hand
                if (mode := path.stat().st_mode) & OTHERS:
                    path.chmod(mode & ~OTHERS)
            lock.acquire()
        except Timeout:
            raise HomeInUseError(
                f"Another instance is using {self.path}; stop it or set a different TABERNA_HOME"
            ) from None
        except OSError as error:
            raise FatalError(f"TABERNA_HOME: cannot use {self.path}: {error.strerror}") from error
        try:
            yield
        finally:
            lock.release()

    def load_key(self) -> bytes:
        """The secret that hides players and chats in the database, made on first use."""
        if not self.key.exists():
            # A new key would drop every community's settings, and leave data that nobody can erase.
            if self.database.exists():
                raise FatalError(
                    f"{self.key} is missing; put a copy of it there, or move"
                    f" {self.database.name} away to start afresh"
                )
            write_atomically(self.key, secrets.token_bytes(KEY_BYTES))
        return read_key(self.key)


def read_key(path: Path) -> bytes:
    try:
        key = path.read_bytes()
    except OSError as error:
        raise FatalError(f"Cannot read the key {path}: {error.strerror}") from error
    if len(key) != KEY_BYTES:
        raise FatalError(f"The key {path} is damaged; put a copy of it in its place")
    return key
