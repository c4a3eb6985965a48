"""The folder that holds all state, each file readable by its owner alone."""

import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import FatalError

log = logging.getLogger(__name__)

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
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
    def console_history(self) -> Path:
        return self.path / "console-history"

    @property
    def discord_commands(self) -> Path:
        return self.path / "discord-commands.json"

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Create the folder if need be, and keep other instances out of it."""
        lock = FileLock(self.path / "taberna.lock", blocking=False, mode=PRIVATE_FILE)
        try:
            self.path.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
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
        """The secret behind the hashes that stand for players and chats, made on first use."""
        if not self.key.exists():
            if self.database.exists():
                log.warning("%s is missing: a new key disowns earlier votes and buttons", self.key)
            write_atomically(self.key, secrets.token_bytes(KEY_BYTES))
        key = self.key.read_bytes()
        if len(key) != KEY_BYTES:
            raise FatalError(f"{self.key} is damaged; restore it, or delete it to make a new one")
        return key


def create_private(path: Path) -> None:
    """Get in before a library that would create the file for anyone to read."""
    path.touch(PRIVATE_FILE)


def write_atomically(path: Path, content: bytes) -> None:
    """Write a private file that, after a crash, is either whole or as it was."""
    draft = path.with_suffix(".tmp")
    create_private(draft)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
