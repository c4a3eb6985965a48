"""`taberna review`, beside a running bot."""

import sqlite3
from contextlib import closing

import pytest

from bot import courier
from bot.errors import FatalError
from tests.bot.support.program import invoke, invoke_beside
from tests.bot.support.waiting import until


async def review(*arguments, typed=""):
    return (await invoke_beside("review", *arguments, typed=typed)).stdout


async def test_verdicts_reach_the_chat_are_logged_and_can_be_undone(
    bot, telegram, query, monkeypatch
):
    monkeypatch.setattr(courier, "POLL_SECONDS", 0.01)
    async with bot(telegram):
        drinks = [await telegram.ask("bebida", tema=theme) for theme in ["sol", "luna", "mar"]]
        for drink in drinks:
            await telegram.press(drink, "🚩")

        assert (await review(typed="what?\nA\nremove\ns\n")).endswith("Waiting: 1\n")
        assert query("SELECT status FROM texts") == [("shown",), ("removed",), ("shown",)]
        await until(lambda: "luna" not in drinks[1].text)
        log = await review("--log")
        assert log.index("removed by") < log.index("approved by")

        await review("--undo", 2)
        await until(lambda: "luna" in drinks[1].text)
        with pytest.raises(FatalError, match="Text 2 has no verdict"):
            await review("--undo", 2)
        assert (await review()).endswith("Waiting: 2\n")


async def test_a_card_says_why_and_cannot_steer_the_terminal(bot, telegram, home):
    async with bot(telegram):
        await telegram.ask("bebida", tema="dudoso")
    with closing(sqlite3.connect(home / "taberna.db")) as connection, connection:
        connection.execute("UPDATE texts SET name = ?", ["Rojo\x1b[2J\nText 9"])
    cards = await review("--list")
    for fact in "Texto dudoso", "/bebida dudoso", "held back", "Matched  dudoso", "scripted":
        assert fact in cards
    assert "Name     Rojo[2J Text 9\n" in cards


def test_a_wrong_home_is_not_taken_for_an_empty_queue():
    with pytest.raises(FatalError, match="check TABERNA_HOME"):
        invoke("review")
