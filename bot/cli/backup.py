"""`taberna backup` and `taberna restore`.

A backup is a folder with the database, the trained models, and a digest of the key. The key itself
has to be stored apart, and the digest tells the right one from any other.
"""

import asyncio
import hashlib
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import FatalError
from bot.home import Home, read_key
from bot.store.backup import copy_database, skip_ids
from model.files import publish

KEY_DIGEST = "key.sha256"


def back_up(home: Home, destination: Path, key_copy: Path | None, now: float) -> None:
    if (destination / KEY_DIGEST).exists():
        raise FatalError(f"{destination} is itself a backup; name a folder to keep backups in")
    if destination.is_dir():
        destination /= _dated("taberna-backup", now)
    if destination.exists():
        raise FatalError(f"{destination} already exists, and a backup overwrites nothing")
    home.existing_database()
    key = read_key(home.key)
    if key_copy:
        if key_copy.resolve().is_relative_to(destination.resolve()):
            raise FatalError("--key: keep the key apart from the backup")
        _keep_key(key, key_copy)
    with _draft_in(destination.parent) as draft:
        _copy_state(home, Home(draft))
        (draft / KEY_DIGEST).write_bytes(_digest(key))
        publish(draft, destination)
    print(destination)
    if not key_copy:
        print(f"A restore also needs {home.key}: keep a copy apart (--key)", file=sys.stderr)


def restore(home: Home, folder: Path, key_copy: Path | None, now: float) -> None:
    """Whatever it replaces is set aside, never deleted."""
    backup = Home(folder)
    for path in backup.database, folder / KEY_DIGEST:
        if not path.is_file():
            raise FatalError(f"{folder} is no backup: it has no {path.name}")
    key_file = key_copy or home.key
    key = read_key(key_file) if key_copy or home.key.exists() else b""
    if _digest(key) != (folder / KEY_DIGEST).read_bytes():
        raise FatalError(f"{key_file} does not hold this backup's key; name its copy with --key")
    with home.claim(), _draft_in(home.path) as scratch:
        draft = Home(scratch)
        _copy_state(backup, draft)
        asyncio.run(skip_ids(draft.database, now))
        draft.key.write_bytes(key)
        if replaced := home.irreplaceable():
            aside = Path(tempfile.mkdtemp(prefix=f"{_dated('replaced', now)}-", dir=home.path))
            for path in replaced:
                path.rename(aside / path.name)
            print(f"What it replaces is now in {aside}", file=sys.stderr)
        for path in draft.irreplaceable():
            publish(path, home.path / path.name)
    print(f"Restored {folder} to {home.path}")


def _keep_key(key: bytes, copy: Path) -> None:
    if not copy.exists():
        with _draft_in(copy.parent) as folder:
            (folder / copy.name).write_bytes(key)
            publish(folder / copy.name, copy)
    elif not copy.is_file() or copy.read_bytes() != key:
        raise FatalError(f"--key: {copy} already exists, and is not this key")


def _copy_state(source: Home, target: Home) -> None:
    asyncio.run(copy_database(source.database, target.database))
    if source.models.exists():
        shutil.copytree(source.models, target.models, ignore=shutil.ignore_patterns(".*"))


@contextmanager
def _draft_in(parent: Path) -> Iterator[Path]:
    """A private folder of which a failure leaves nothing."""
    try:
        folder = tempfile.TemporaryDirectory(prefix=".taberna-draft-", dir=parent)
    except OSError as error:
        raise FatalError(f"Cannot write in {parent}: {error.strerror}") from error
    with folder:
        yield Path(folder.name)


def _digest(key: bytes) -> bytes:
    return hashlib.sha256(key).hexdigest().encode()


def _dated(name: str, now: float) -> str:
    return f"{name}-{time.strftime('%Y%m%d-%H%M%S', time.gmtime(now))}"
