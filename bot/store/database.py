"""Connections to the SQLite file. Writes that arrive together share one commit."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.concurrency import InFlight, settle
from bot.errors import FatalError
from bot.store.schema import migrate, read_migrations, read_version
from model.files import create_private

T = TypeVar("T")
Change = Callable[[aiosqlite.Connection], Awaitable[T]]

# Long enough to outlast a maintainer's stray transaction.
LOCK_WAIT_SECONDS = 15
# Long enough for the bot's own reads to end.
SCRUB_WAIT_SECONDS = 0.1
RESTORE_ADVICE = "; go back to a sound backup with `taberna restore`"
WRITER_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;  -- what a player has erased must not linger in free pages
"""


class Database:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._waiting: list[tuple[Change[Any], asyncio.Future[Any]]] = []
        self._turn = asyncio.Lock()
        self._commits = InFlight()

    async def read(self, query: str, parameters: Sequence[object]) -> list[sqlite3.Row]:
        """Sees only what has been committed, and never waits for a write."""
        return list(await self._reader.execute_fetchall(query, parameters))

    async def write(self, change: Change[T]) -> T:
        """Apply a change, whole or not at all, in order of arrival. Returns once it is on disk."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if not self._waiting:
            self._commits.start(self._commit_waiting())
        self._waiting.append((change, outcome))
        return await outcome

    async def scrub(self) -> None:
        """Empty the log, where erased rows linger. It gives way to a backup, or any long read."""
        async with self._turn:
            try:
                await self._wait_for_locks(SCRUB_WAIT_SECONDS)
                await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self._wait_for_locks(LOCK_WAIT_SECONDS)

    async def finish(self) -> None:
        await self._commits.finish()

    async def _wait_for_locks(self, seconds: float) -> None:
        await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {1000 * seconds:.0f}")

    async def _commit_waiting(self) -> None:
        async with self._turn:
            group, self._waiting = self._waiting, []
            try:
                results = await self._commit([change for change, _ in group])
            except Exception as error:
                results = [error] * len(group)
        for (_, outcome), result in zip(group, results, strict=True):
            settle(outcome, result)

    async def _commit(self, changes: Sequence[Change[object]]) -> list[object]:
        await self._writer.execute_fetchall("BEGIN IMMEDIATE")
        try:
            results = [await self._apply(change) for change in changes]
            await self._writer.commit()
        except BaseException:
            await self._writer.rollback()
            raise
        return results

    async def _apply(self, change: Change[object]) -> object:
        """Return a change's result, or its error if that leaves the rest of the group intact."""
        await self._writer.execute_fetchall("SAVEPOINT change")
        try:
            result = await change(self._writer)
        except Exception as error:
            if not self._writer.in_transaction:  # as after a full disk
                raise
            await self._writer.execute_fetchall("ROLLBACK TO change")
            result = error
        await self._writer.execute_fetchall("RELEASE change")
        return result


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Create or upgrade the database. Raises FatalError if it cannot be used."""
    async with AsyncExitStack() as stack:
        with explained(f"Cannot use the database {path}"):
            create_private(path)  # SQLite gives its WAL files the same mode
            writer = await stack.enter_async_context(connect(path))
            await writer.executescript(WRITER_SETTINGS)
            await migrate(writer, read_migrations())
            reader = await stack.enter_async_context(connect(path))
        database = Database(writer, reader)
        stack.push_async_callback(database.finish)
        yield database


async def check_database(path: Path) -> None:
    """Raises FatalError unless the database is sound. Safe while the bot runs."""
    with explained(f"Cannot use the database {path}"):
        async with connect(path) as connection:
            if not await read_version(connection, read_migrations()):
                raise sqlite3.DatabaseError("it is empty")
            [(verdict,)] = await connection.execute_fetchall("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"it fails SQLite's integrity check{RESTORE_ADVICE}")


def connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        is_damage = getattr(error, "sqlite_errorname", "") in {"SQLITE_CORRUPT", "SQLITE_NOTADB"}
        raise FatalError(f"{failure}: {error}{RESTORE_ADVICE if is_damage else ''}") from error
