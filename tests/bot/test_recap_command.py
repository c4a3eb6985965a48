"""/resumen on the three fronts, with the real child process."""

import logging
import sys

import psutil
import pytest

from bot import spanish
from bot.commands.definition import Command
from bot.fronts.console.keyboard import DiscreetHistory
from bot.serving import scribe
from model.recap.extractive import Extractor
from model.recap.notes import MAX_BYTES, Fault
from model.recap.pipeline import recap
from tests.bot.support.fake_telegram import user
from tests.bot.support.loopback import PLAYER
from tests.bot.support.program import scripted, taberna
from tests.bot.support.waiting import until
from training.recaps import read_samples

NOTES = read_samples("tuning")[0].notes
RECAP = recap(NOTES, Extractor())
FACT = "El Sr. Ordóñez <b>traicionó</b> a @everyone en_el_puente."


@pytest.fixture
def stand_in(monkeypatch):
    """Run some Python in place of the child that makes the recap."""
    return lambda code: monkeypatch.setattr(
        scribe, "scribe_command", lambda _: [sys.executable, "-c", code]
    )


async def test_a_file_is_summarised_and_nothing_of_it_is_kept(bot, platform, home, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    async with bot(platform):
        shown = await platform.attach("resumen", NOTES.encode("utf-8-sig"))
    assert RECAP in shown.text
    assert "Helix" in RECAP
    assert "Helix" not in caplog.text
    assert not [path for path in home.rglob("*.*") if b"Helix" in path.read_bytes()]


async def test_pasted_notes_stay_text_and_lose_what_screening_refuses(bot, platform):
    notes = f"{FACT} El mapa del dragón está en https://example.org/mapa. Ana mató a la acelga."
    async with bot(platform):
        platform.appoint(PLAYER)
        await platform.ask("ajustes", bloquear="acelga")
        shown = await platform.ask("resumen", texto=notes)
    assert FACT in shown.text
    assert "example" not in shown.text
    assert "acelga" not in shown.text
    assert spanish.recap.WITHHELD in shown.text


async def test_a_large_file_is_refused_before_it_is_downloaded(bot, platform):
    async with bot(platform):
        shown = await platform.attach("resumen", b"Hola.", size=MAX_BYTES + 1)
    assert shown.text == spanish.recap.FAULTS[Fault.TOO_LONG]
    assert platform.downloads == 0


async def test_what_cannot_be_summarised_is_explained(bot, platform):
    async with bot(platform):
        empty = await platform.ask("resumen")
        binary = await platform.attach("resumen", "Ordóñez".encode("utf-16"))
        platform.fail("download", 404)
        lost = await platform.attach("resumen", b"Hola.")
    assert empty.text == spanish.recap.FAULTS[Fault.EMPTY]
    assert binary.text == spanish.recap.FAULTS[Fault.NOT_TEXT]
    assert lost.text == spanish.recap.UNREADABLE


async def test_discord_takes_a_text_or_a_file(bot, discord):
    async with bot(discord):
        both = await discord.attach("resumen", b"Hola.", texto="Adiós.")
        foul = await discord.ask("resumen", texto="Entra en https://example.org")
    assert both.text == spanish.recap.TEXT_OR_FILE
    assert foul.text == spanish.recap.ALL_WITHHELD


async def test_telegram_summarises_the_message_that_is_replied_to(bot, telegram):
    quoted = {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "group"}, "from": user(7)}
    document = telegram.document(b"Ana cruza el puente.")
    async with bot(telegram):
        for typed, content, expected in (
            ("", {"text": FACT}, FACT),
            ("por favor", {"document": document}, "Ana cruza el puente."),
            ("Bruno huye.", {"text": FACT}, "Bruno huye."),
        ):
            chat = telegram.say(f"/resumen {typed}", reply_to_message=quoted | content)
            assert (await telegram.next_message(chat)).text.splitlines()[1:-1] == [expected]


async def test_recaps_count_against_the_quota(bot, discord):
    async with bot(discord):
        while (await discord.ask("bebida")).text != spanish.faults.PLAYER_QUOTA:
            pass
        assert (await discord.attach("resumen", b"Hola.")).text == spanish.faults.PLAYER_QUOTA
    assert discord.downloads == 0


async def test_drinks_are_served_while_a_recap_is_being_made(bot, discord, stand_in, tmp_path):
    started, released = tmp_path / "started", tmp_path / "released"
    stand_in(
        f"import os, time; open({str(started)!r}, 'w')\n"
        f"while not os.path.exists({str(released)!r}): time.sleep(0.01)\n"
        """print('{"text": "Hecho."}')"""
    )
    async with bot(discord):
        slow = await discord.start_command("resumen", texto=FACT)
        await until(started.exists)
        drink, second = await discord.ask("bebida"), await discord.ask("resumen", texto=FACT)
        assert slow.shown is None
        released.touch()
        assert "Hecho." in (await slow.reply()).text
    assert drink.buttons
    assert second.text == spanish.faults.BUSY


async def test_a_child_that_fails_leaks_nothing_and_one_that_hangs_is_ended(
    bot, discord, stand_in, monkeypatch, caplog, capfd
):
    async with bot(discord):
        stand_in("import sys; raise ValueError(sys.stdin.read())")
        assert (await discord.ask("resumen", texto=FACT)).text == spanish.faults.WORKER_FAILED
        stand_in(hanging := "import time; time.sleep(60)")
        monkeypatch.setattr(scribe, "DEADLINE_SECONDS", 0.1)
        assert (await discord.ask("resumen", texto=FACT)).text == spanish.faults.TOO_SLOW
        assert not [child for child in psutil.Process().children() if hanging in child.cmdline()]
    assert "everyone" not in caplog.text + capfd.readouterr().err


async def test_the_console_takes_a_path_or_pasted_notes(stage, tmp_path):
    (tmp_path / "mis notas.txt").write_text("Ana cruza el puente.")
    lines = ["'mis notas.txt'", "otras notas.txt", "Bruno huye. " * 40]
    typed = "".join(f"/resumen {line}\n" for line in lines)
    shown = " ".join((await taberna("chat", typed=typed, **scripted(stage))).stdout.split())
    for expected in "Ana cruza el puente.", spanish.recap.UNREADABLE, "Bruno huye.":
        assert expected in shown


def test_the_console_keeps_notes_out_of_its_history(tmp_path):
    commands = [Command("bebida", "", print), Command("resumen", "", print, handle_file=print)]
    history = DiscreetHistory(tmp_path / "history", commands)
    for line in "/bebida luna", " /Resúmen\nAna muere", "resumne Ana muere", "":
        history.store_string(line)
    assert list(history.load_history_strings()) == ["", "/bebida luna"]
