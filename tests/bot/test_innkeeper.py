"""/tabernero on the three fronts, with his real classifier."""

import logging
import sys

import psutil

from bot import spanish
from bot.serving import ear
from model.innkeeper.answers import Answers
from model.screening import Reason
from tests.bot.support.community import Clock, adjust, comes_to_show, judge, open_desk, report
from tests.bot.support.program import scripted, taberna
from tests.bot.support.waiting import until

DAY = 24 * 60 * 60
ANSWERS = {
    intent: [saying.text for saying in sayings] for intent, sayings in Answers().by_intent.items()
}


def answers_to(intent, shown):
    return [answer for answer in ANSWERS[intent] if answer in shown.text]


async def test_he_answers_and_is_rated_but_never_ranked_kept_or_trained_on(
    bot, platform, query, home, caplog
):
    caplog.set_level(logging.DEBUG, "bot")
    async with bot(platform):
        shown = await platform.ask("tabernero", frase="soy Zarzamora, tienes abitacion pa hoy")
        assert answers_to("room", shown)
        assert list(shown.buttons) == ["👍", "👎", "🚩"]
        await platform.press(shown, "👍")
        await platform.press(shown, None, "optin:0")
        assert (await platform.ask("mejores")).text == spanish.best.NONE_YET
        for forged in "again:1", f"{spanish.collection.KEEP.code}:1":
            assert (await platform.press(shown, None, forged)).text == spanish.faults.UNKNOWN_BUTTON
    assert query("SELECT value, trains FROM votes JOIN players USING (player)") == [(1, 1)]
    assert query("SELECT * FROM trainable_votes") == []
    assert "zarzamora" not in caplog.text.lower()
    assert not [path for path in home.rglob("*.*") if b"zarzamora" in path.read_bytes().lower()]


async def test_he_serves_what_is_asked_for(bot, telegram, stage):
    async with bot(telegram):
        drink = await telegram.ask("tabernero", frase="ponme una serveza de dragon, jefe")
        dish = await telegram.ask("tabernero", frase="tráeme un estofado")
        secret = await telegram.ask("tabernero", frase="ponme un vino en secreto")
    assert [order.themes for [order] in stage.batches] == [("cerveza", "dragón")]
    assert answers_to("drink", drink)
    assert "Texto 1 sobre cerveza dragón." in drink.text
    assert list(drink.buttons) == ["👍", "👎", "🔁", "⭐", "🚩"]
    assert dish.text == spanish.innkeeper.NONE_LEFT
    assert secret.text == spanish.innkeeper.NO_SECRETS.format(kind="bebida")


async def test_he_says_all_he_can_before_repeating_himself(bot, discord):
    count = len(ANSWERS["rumours"])
    async with bot(discord):
        told = [
            (await discord.ask("tabernero", frase="algún rumor?")).text for _ in range(count + 1)
        ]
        assert answers_to("attention", await discord.ask("tabernero"))
    assert len(set(told)) == count
    assert told[-1] == told[0]


async def test_the_rules_of_the_house_hold_for_lines_themes_and_answers(bot, discord, stage):
    async def reply_to(line):
        return await discord.ask("tabernero", frase=line)

    refusals = spanish.screening.REFUSALS
    async with bot(discord):
        assert (await reply_to("mira https://example.org")).text == refusals[Reason.LINK]
        assert (await reply_to("ponme un vino de gitanos")).text == refusals[Reason.GROUP]
        assert "500" in (await reply_to("hola " * 101)).text
        await adjust(discord, familiar="sí", bloquear="ganso, gansos")
        assert (await reply_to("ponme una serbesa")).text == refusals[Reason.ALCOHOL]
        assert (await reply_to("y ese ganso?")).text == refusals[Reason.BLOCKED]
        for _ in ANSWERS["goodbye"]:
            assert "ganso" not in (await reply_to("adiós")).text
        await adjust(discord, bloquear="ganso, señoría")
        assert answers_to("puzzled", await reply_to("tienes mascota?"))
        await adjust(discord, cupo_jugador=1)
        assert (await reply_to("hola")).text == spanish.faults.PLAYER_QUOTA
    assert stage.batches == []


async def test_an_answer_can_be_removed_and_expires_like_a_theme(bot, discord, query):
    clock = Clock()
    async with bot(discord, clock=clock):
        await open_desk(discord)
        shown = await discord.ask("tabernero", frase="hola")
        await report(discord, shown)
        card = await discord.next_card()
        assert answers_to("greeting", card)
        await judge(discord, card, "Retirar")
        await comes_to_show(shown, spanish.orders.REMOVED[1])
        await discord.ask("bebida")
    assert query("SELECT * FROM trainable_removals") == []
    clock.ahead = 31 * DAY
    async with bot(discord, clock=clock):
        await until(lambda: query("SELECT kind FROM texts") == [("bebida",)])


async def test_a_listener_that_fails_or_hangs_is_replaced_and_none_outlives_the_bot(
    bot, discord, monkeypatch, caplog, capfd
):
    async def ask_with(code):
        with monkeypatch.context() as patch:
            patch.setattr(ear, "COMMAND", (sys.executable, "-c", code))
            return (await discord.ask("tabernero", frase="soy Zarzamora")).text

    async with bot(discord):
        assert await ask_with("raise ValueError(input())") == spanish.faults.WORKER_FAILED
        with monkeypatch.context() as patch:
            patch.setattr(ear, "DEADLINE_SECONDS", 0.1)
            assert await ask_with("input(); input()") == spanish.faults.TOO_SLOW
        assert answers_to("greeting", await discord.ask("tabernero", frase="hola"))
    assert not psutil.Process().children()
    assert "Zarzamora" not in caplog.text + capfd.readouterr().err


async def test_the_console_talks_to_him(stage):
    typed = "/tabernero ¿Cómo te llamas?\n+\n/tabernero un te\n"
    shown = " ".join((await taberna("chat", typed=typed, **scripted(stage))).stdout.split())
    assert any(answer in shown for answer in ANSWERS["name"])
    assert f"Voto guardado para «{spanish.innkeeper.NAME}»" in shown
    assert "Texto 1 sobre té." in shown
