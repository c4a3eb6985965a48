import asyncio
import sqlite3
from contextlib import closing

import aiosqlite
import pytest

from bot import spanish
from bot.errors import FatalError
from bot.store.database import check_database, open_database
from bot.store.schema import migrate, read_migrations


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "taberna.db"


@pytest.fixture
async def database(path):
    async with open_database(path) as database:
        await database.write(statements("CREATE TABLE notes (value UNIQUE)"))
        yield database


def statements(*sql):
    async def change(connection):
        return [await connection.execute_fetchall(each) for each in sql]

    return change


def insert(*values):
    return statements(*(f"INSERT INTO notes VALUES ({value})" for value in values))


async def test_it_is_durable_current_and_in_wal_mode(database, query):
    [[(synchronous,)]] = await database.write(statements("PRAGMA synchronous"))
    assert synchronous == 2
    assert query("PRAGMA journal_mode") == [("wal",)]
    assert query("PRAGMA user_version") == [(len(read_migrations()),)]


async def test_writes_that_arrive_together_share_a_commit_and_keep_their_order(database, query):
    trace = []
    await database.write(lambda connection: connection.set_trace_callback(trace.append))
    trace.clear()
    await asyncio.gather(*(database.write(insert(value)) for value in range(200)))
    assert query("SELECT value FROM notes ORDER BY rowid") == [(value,) for value in range(200)]
    assert trace.count("COMMIT") == 1


async def test_a_failed_change_is_undone_whole_and_alone(database, query):
    changes = insert(1), insert(2, 1), insert(3)
    results = await asyncio.gather(*map(database.write, changes), return_exceptions=True)
    assert [type(result) for result in results] == [list, sqlite3.IntegrityError, list]
    assert query("SELECT value FROM notes") == [(1,), (3,)]


async def test_a_full_disk_acknowledges_only_what_is_stored(database, query):
    await database.write(statements("PRAGMA max_page_count = 20"))
    changes = insert(1), insert("zeroblob(1000000)")
    small, large = await asyncio.gather(*map(database.write, changes), return_exceptions=True)
    assert "full" in str(large)
    assert query("SELECT value FROM notes") == ([] if isinstance(small, Exception) else [(1,)])
    await database.write(insert(2))
    assert (2,) in query("SELECT value FROM notes")


async def test_a_vote_that_cannot_be_stored_is_not_confirmed(bot, telegram, query):
    async with bot(telegram):
        drink = await telegram.ask("bebida")
        await asyncio.to_thread(query, "ALTER TABLE votes RENAME TO lost")
        assert (await telegram.press(drink, "👍")).text == spanish.faults.STORE_FAILED


async def test_a_failed_migration_leaves_no_trace_and_can_be_retried(path, query):
    first, second = "CREATE TABLE a (x);", "CREATE TABLE b (x);"
    async with aiosqlite.connect(path, isolation_level=None) as connection:
        with pytest.raises(sqlite3.OperationalError):
            await migrate(connection, [first, f"{second} NONSENSE;"])
        assert query("SELECT name FROM sqlite_master") == [("a",)]
        assert query("PRAGMA user_version") == [(1,)]
        await migrate(connection, [first, second])
    assert query("PRAGMA user_version") == [(2,)]


@pytest.mark.parametrize("fault", ["newer release", "not a database"])
async def test_an_unusable_database_is_named_and_left_alone(path, fault):
    if fault == "newer release":
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version = 999")
    else:
        path.write_bytes(b"a shopping list\n" * 100)
    before = path.read_bytes()
    with pytest.raises(FatalError, match=fault):
        await open_database(path).__aenter__()
    with pytest.raises(FatalError, match=fault):
        await check_database(path)
    assert path.read_bytes() == before
