"""The ready texts on disk. They can be written again, so no fault here ever stops the bot."""

import logging
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from pydantic import ValidationError

from model.files import create_private
from model.orders import Text

log = logging.getLogger(__name__)

# Unsynced, a write takes microseconds and can be made on the event loop. It still survives a
# killed process; a power cut may cost the file.
_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS ready (
    model TEXT, kind TEXT, name TEXT, family INTEGER, text TEXT, PRIMARY KEY (model, kind, name)
);
"""

Stock = list[tuple[Text, bool]]
"""Texts, each with whether it was written for family mode."""


class PoolFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._connection, self._found = _open_or_renew(path)
        except (sqlite3.Error, OSError) as error:
            log.warning("Cannot use %s (%s); ready texts will not outlast this run", path, error)
            self._connection, self._found = _open(":memory:")

    def left_by(self, model: str) -> Stock:
        """What an earlier run left of a model's texts, until the first `keep_only`."""
        return [(text, family) for text, family in self._found if text.model == model]

    def add(self, texts: Iterable[Text], family: bool) -> None:
        rows = [(*_key(text), family, text.model_dump_json()) for text in texts]
        self._change("INSERT OR REPLACE INTO ready VALUES (?, ?, ?, ?, ?)", rows)

    def remove(self, texts: Iterable[Text]) -> None:
        self._change("DELETE FROM ready WHERE (model, kind, name) = (?, ?, ?)", map(_key, texts))

    def keep_only(self, models: Collection[str]) -> None:
        self._found.clear()
        slots = ", ".join("?" * len(models))
        self._change(f"DELETE FROM ready WHERE model NOT IN ({slots})", [list(models)])

    def close(self) -> None:
        self._connection.close()

    def _change(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        try:
            with self._connection:
                self._connection.executemany(statement, rows)
        except sqlite3.Error as error:
            log.warning("Cannot update %s: %s", self._path, error)


def _open_or_renew(path: Path) -> tuple[sqlite3.Connection, Stock]:
    create_private(path)
    try:
        return _open(path)
    except (sqlite3.DatabaseError, ValidationError):
        log.warning("%s is damaged or from another release; starting it afresh", path)
        path.write_bytes(b"")
        return _open(path)


def _open(path: Path | str) -> tuple[sqlite3.Connection, Stock]:
    with ExitStack() as on_failure:
        connection = sqlite3.connect(path)
        on_failure.callback(connection.close)
        connection.executescript(_SCHEMA)
        rows = connection.execute("SELECT text, family FROM ready ORDER BY rowid").fetchall()
        stock = [(Text.model_validate_json(text), bool(family)) for text, family in rows]
        on_failure.pop_all()
    return connection, stock


def _key(text: Text) -> tuple[str, str, str]:
    return text.model, text.kind, text.name
