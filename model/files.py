"""Writing state that only its owner can read, and that a crash leaves whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700


def create_private(path: Path) -> None:
    """Get in before a library that would create the file for anyone to read."""
    path.touch(PRIVATE_FILE)


def write_atomically(path: Path, content: bytes) -> None:
    """Write a private file that, after a crash, is either whole or as it was."""
    draft = path.with_name(f".{path.name}.draft")
    create_private(draft)
    draft.write_bytes(content)
    publish(draft, path)


def publish(draft: Path, path: Path) -> None:
    """Make a finished file or folder private and give it its real name, for good."""
    for part in (*draft.rglob("*"), draft):
        part.chmod(PRIVATE_FOLDER if part.is_dir() else PRIVATE_FILE)
        _sync(part)
    draft.replace(path)
    _sync(path.parent)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Take turns with other processes at a folder of the home, creating both if need be."""
    for each in folder.parent, folder:
        each.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    with FileLock(folder / ".lock", mode=PRIVATE_FILE):
        yield


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
