"""Reads the bot's database, which may be in use, and can never change it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from training.errors import TrainingError

DATABASE = "taberna.db"


@contextmanager
def snapshot(home: Path) -> Iterator[sqlite3.Connection]:
    """Every query sees the same moment, and none makes the bot wait."""
    path = home.absolute() / DATABASE
    if not path.exists():
        raise TrainingError(f"There is no database in {home}; check TABERNA_HOME")
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
            connection.row_factory = sqlite3.Row
            connection.execute("BEGIN")
            yield connection
    except sqlite3.Error as error:
        raise TrainingError(f"Cannot read {path}: {error}") from error
