"""Numbered migrations. `PRAGMA user_version` counts those that a database has had."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

import aiosqlite


def read_migrations() -> list[str]:
    files = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
    return [file.read_text(encoding="utf-8") for file in files]


async def read_version(connection: aiosqlite.Connection, migrations: Sequence[str]) -> int:
    """Raises DatabaseError if the database has had migrations that this release lacks."""
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(migrations):
        raise sqlite3.DatabaseError("it was written by a newer release of Taberna")
    return int(version)


async def migrate(connection: aiosqlite.Connection, migrations: Sequence[str]) -> None:
    """Apply each missing migration in one transaction with the record of it."""
    done = await read_version(connection, migrations)
    for version, script in enumerate(migrations[done:], start=done + 1):
        try:
            await connection.executescript(
                f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {version};\nCOMMIT;"
            )
        except sqlite3.Error:
            await connection.rollback()
            raise
