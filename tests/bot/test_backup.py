"""`taberna backup` and `taberna restore`."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot import spanish
from bot.errors import FatalError
from bot.home import Home
from bot.store.database import connect, open_database
from model.registry import Registry
from tests.bot.support.program import invoke, invoke_beside


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def is_private(folder):
    return not any(path.stat().st_mode & 0o077 for path in [folder, *folder.rglob("*")])


@pytest.fixture
async def state(home):
    """A home as a bot would have left it."""
    with Home(home).claim():
        Home(home).load_key()
        async with open_database(Home(home).database):
            pass
    return Home(home)


async def test_a_bot_restored_on_a_new_disk_carries_on(bot, telegram, stage, home, query, tmp_path):
    async with bot(telegram):
        drink = await telegram.ask("bebida")
        await telegram.press(drink, "👍")
        Registry(home).promote(Registry(home).add(stage.path))
        made = await invoke_beside("backup", "--key", "taberna.key")
        later = await telegram.ask("bebida")
    backup = Path(made.stdout.strip())
    assert is_private(backup)
    assert is_private(tmp_path / "taberna.key")
    assert (home / "players.key").read_bytes() not in b"".join(contents(backup).values())

    shutil.rmtree(home)
    with pytest.raises(FatalError, match="name its copy with --key"):
        await invoke_beside("restore", backup)
    await invoke_beside("restore", backup, "--key", "taberna.key")
    assert is_private(home)
    assert Registry(home).active() == home / "models" / "scripted"
    assert query("SELECT value FROM votes") == [(1,)]

    async with bot(telegram):
        await telegram.press(drink, "👎")
        await telegram.ask("bebida")
        assert (await telegram.press(later, "👍")).text == spanish.faults.UNKNOWN_BUTTON
    assert query("SELECT value FROM votes") == [(-1,)]


async def test_a_backup_is_one_moment_of_a_busy_database(state):
    async def transfer(connection):
        await connection.execute_fetchall("INSERT INTO debits VALUES (randomblob(2000))")
        await connection.execute_fetchall("INSERT INTO credits VALUES (randomblob(2000))")

    async with open_database(state.database) as database:
        for table in "debits", "credits":
            await database.write(lambda to, table=table: to.execute(f"CREATE TABLE {table} (x)"))
        await asyncio.gather(*(database.write(transfer) for _ in range(200)))
        backing_up = asyncio.create_task(invoke_beside("backup", "copy"))
        while not backing_up.done():
            await database.write(transfer)
        await backing_up
    with closing(sqlite3.connect("copy/taberna.db")) as copy:
        [(debits, credits)] = copy.execute(
            "SELECT (SELECT count(*) FROM debits), (SELECT count(*) FROM credits)"
        )
    assert debits == credits >= 200


async def test_scrubbing_gives_way_to_a_backup_and_then_leaves_no_trace(state):
    async with open_database(state.database) as database:
        await database.write(lambda to: to.execute("CREATE TABLE notes AS SELECT 'Xime' || 'na'"))
        async with connect(state.database) as backup:
            await backup.executescript("BEGIN; SELECT * FROM notes")
            await database.write(lambda to: to.execute("DELETE FROM notes"))
            await database.scrub()
        assert b"Ximena" in b"".join(contents(state.path).values())
        await database.scrub()
        assert b"Ximena" not in b"".join(contents(state.path).values())


def test_a_restore_sets_a_damaged_database_aside_with_its_log(state, query):
    assert str(state.key) in invoke("backup", "copy").stderr
    state.database.write_bytes(b"damaged")
    Path(f"{state.database}-wal").write_bytes(b"its log")
    invoke("restore", "copy")
    [aside] = state.path.glob("replaced-*")
    assert (aside / "taberna.db").read_bytes() == b"damaged"
    assert (aside / "taberna.db-wal").read_bytes() == b"its log"
    assert query("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("backup notes.txt", "overwrites nothing"),
        ("backup copy", "is itself a backup"),
        ("backup new --key notes.txt", "is not this key"),
        ("backup new --key new/taberna.key", "apart from the backup"),
        ("backup absent/new", "Cannot write in absent"),
        ("backup new --key absent/taberna.key", "Cannot write in absent"),
        ("restore notes.txt", "is no backup"),
        ("restore copy --key notes.txt", "is damaged"),
        ("restore copy --key other.key", "does not hold this backup's key"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(state, tmp_path, arguments, cause):
    invoke("backup", "copy")
    (tmp_path / "notes.txt").write_text("precious")
    (tmp_path / "other.key").write_bytes(bytes(32))
    before = contents(tmp_path), contents(state.path)
    with pytest.raises(FatalError, match=cause):
        invoke(*arguments.split())
    assert (contents(tmp_path), contents(state.path)) == before


def test_a_nightly_backup_may_name_the_same_key_file(state, tmp_path):
    for night in "monday", "tuesday":
        invoke("backup", night, "--key", "taberna.key")
    assert (tmp_path / "taberna.key").read_bytes() == state.key.read_bytes()


def test_nothing_is_restored_under_a_running_bot(state):
    invoke("backup", "copy")
    with state.claim(), pytest.raises(FatalError, match="Another instance"):
        invoke("restore", "copy")


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_backup_that_was_cut_short_is_not_restored(state, tmp_path, kept):
    invoke("backup", "copy")
    copy = tmp_path / "copy" / "taberna.db"
    copy.write_bytes(copy.read_bytes()[: int(kept * copy.stat().st_size)])
    before = contents(state.path)
    with pytest.raises(FatalError, match="Cannot use the database copy"):
        invoke("restore", "copy")
    assert contents(state.path) == before


def test_a_wrong_home_is_not_backed_up_as_an_empty_one(tmp_path):
    with pytest.raises(FatalError, match="check TABERNA_HOME"):
        invoke("backup")
    assert list(tmp_path.iterdir()) == []
