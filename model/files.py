"""Writing state that only its owner can read, and that a crash leaves whole."""

import os
from pathlib import Path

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


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
