"""Each fault gets a clear message, does no damage, and is recovered from where it can be.

`python -m tests.soak` has the faults that take minutes.
"""

import resource
import shutil
import sys

import aiosqlite
import psutil
import pytest

from bot import spanish
from bot.errors import FatalError
from bot.fronts.telegram import connection
from bot.home import Home
from bot.store import database
from model.bundle import DEFAULT_BUNDLE, MANIFEST, SCREEN, WEIGHTS
from model.errors import BundleError
from tests.bot.support.program import (
    assert_fails_in_one_line,
    ended,
    invoke,
    invoke_beside,
    scripted,
    started,
    taberna,
)
from tests.bot.support.waiting import until

SOUND = [("ok",)]


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(connection, "RETRY_PAUSES_SECONDS", (0, 0))
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process")
async def test_a_full_disk_confirms_nothing_until_there_is_room(telegram, stage, query):
    async with started(**telegram.settings, **scripted(stage)) as process:
        drink = await telegram.ask("bebida")
        await telegram.press(drink, "👍")
        limit = psutil.Process(process.pid).rlimit
        roomy = limit(resource.RLIMIT_FSIZE)

        limit(resource.RLIMIT_FSIZE, (0, roomy[1]))
        refusals = await telegram.press(drink, "👎"), await telegram.ask("bebida")
        assert {refusal.text for refusal in refusals} == {spanish.faults.STORE_FAILED}
        assert query("SELECT value FROM votes") == [(1,)]

        limit(resource.RLIMIT_FSIZE, roomy)
        assert "Voto guardado" in (await telegram.press(drink, "👎")).text
        assert (await telegram.ask("bebida")).buttons
        process.terminate()
        result = await ended(process)
    assert (query("SELECT value FROM votes"), query("PRAGMA integrity_check")) == ([(-1,)], SOUND)
    assert "ERROR The database failed" in result.stderr
    assert "Traceback" not in result.stderr
    assert result.returncode == 0


async def test_a_database_that_stays_locked_is_explained(bot, telegram, home, query, caplog):
    async with bot(telegram):
        drink = await telegram.ask("bebida")
        async with aiosqlite.connect(home / "taberna.db") as rival:
            await rival.execute("BEGIN IMMEDIATE")
            assert (await telegram.press(drink, "👍")).text == spanish.faults.STORE_FAILED
        assert "database is locked" in caplog.text
        await telegram.press(drink, "👎")
    assert query("SELECT value FROM votes") == [(-1,)]


async def test_a_corrupt_table_is_reported_never_backed_up_and_mended_by_a_restore(
    bot, telegram, home, query, caplog
):
    async with bot(telegram):
        drink = await telegram.ask("bebida")
    await invoke_beside("backup", "sound")
    [(page, size)] = query(
        "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'votes'"
    )
    with (home / "taberna.db").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)

    async with bot(telegram):
        assert (await telegram.press(drink, "👍")).text == spanish.faults.STORE_FAILED
    assert "malformed" in caplog.text
    with pytest.raises(FatalError, match="taberna restore"):
        await invoke_beside("backup", "corrupt")

    await invoke_beside("restore", "sound")
    async with bot(telegram):
        assert "Voto guardado" in (await telegram.press(drink, "👍")).text
    assert query("PRAGMA integrity_check") == SOUND


async def test_a_database_from_a_newer_release_stops_the_program(stage, home, query):
    home.mkdir()
    (home / "players.key").write_bytes(bytes(32))
    query("PRAGMA journal_mode = WAL")
    query("PRAGMA user_version = 999")
    before = (home / "taberna.db").read_bytes()
    assert_fails_in_one_line(await taberna("chat", **scripted(stage)), "newer release")
    assert (home / "taberna.db").read_bytes() == before


@pytest.mark.parametrize("name", [MANIFEST, SCREEN, WEIGHTS])
def test_a_damaged_bundle_is_named(tmp_path, name):
    bundle = shutil.copytree(DEFAULT_BUNDLE, tmp_path / "bundle")
    (bundle / name).write_bytes((bundle / name).read_bytes()[:-100])
    with pytest.raises(BundleError, match=name):
        invoke("generate", "--model", bundle)


async def test_a_gateway_that_cannot_be_resumed_is_joined_afresh(bot, discord, caplog):
    async with bot(discord):
        drink = await discord.ask("bebida")
        dropped, discord.socket = discord.socket, None
        await dropped.close(code=4010)
        assert "Voto guardado" in (await discord.press(drink, "👍")).text
    assert len(discord.identifications) == 2
    assert "Discord failed" in caplog.text


@pytest.mark.parametrize("call", ["getUpdates", "sendMessage", "answerCallbackQuery"])
async def test_a_hiccup_of_telegram_goes_unnoticed(bot, telegram, caplog, call):
    telegram.fail(call, 502, times=2, description="Bad Gateway")
    async with bot(telegram):
        assert "Voto guardado" in (await telegram.press(await telegram.ask("bebida"), "👍")).text
    assert caplog.messages == []


async def test_a_reply_that_telegram_keeps_failing_is_logged(bot, telegram, caplog):
    telegram.fail("sendMessage", 500, times=3, description="Internal Server Error")
    async with bot(telegram):
        telegram.say("/ayuda")
        [line] = await until(lambda: caplog.messages)
        assert (await telegram.ask("bebida")).buttons
    assert "Internal Server Error" in line


@pytest.mark.parametrize("status", [429, 502])
async def test_a_hiccup_of_discord_only_delays_the_reply(bot, discord, status):
    discord.fail("edit", status, retry_after=0.01, message="Not now")
    async with bot(discord):
        assert (await discord.ask("bebida")).buttons


def test_a_lost_or_damaged_key_is_never_replaced(home):
    state = Home(home)
    with state.claim():
        assert state.load_key() == state.load_key()
    state.database.touch()
    state.key.write_bytes(b"")
    with pytest.raises(FatalError, match="damaged"):
        state.load_key()
    state.key.unlink()
    with pytest.raises(FatalError, match="missing; put a copy"):
        state.load_key()
    assert not state.key.exists()


async def test_state_that_was_copied_in_by_hand_is_made_private(bot, telegram, home):
    async with bot(telegram):
        await telegram.ask("bebida")
    for name in "taberna.db", "players.key":
        (home / name).chmod(0o664)
    async with bot(telegram):
        await telegram.ask("bebida")
        assert {path.stat().st_mode & 0o077 for path in home.rglob("*")} == {0}
