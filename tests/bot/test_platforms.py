"""What must hold on Discord and Telegram alike, through their real libraries."""

import asyncio
import json
import logging

import pytest

from bot import spanish
from bot.serving import Limits
from model.orders import Avoid, Decoding, Order
from tests.bot.support.loopback import COMMUNITY, PLAYER
from tests.bot.support.waiting import until


async def test_a_drink_is_served_recorded_and_rated(bot, platform, query):
    async with bot(platform):
        drink = await platform.ask("bebida")
        assert "Brebaje 1\nTexto 1" in drink.text
        assert list(drink.buttons) == ["👍", "👎", "🔁", "⭐", "🚩"]
        assert not drink.discreet

        receipt = await platform.press(drink, "👍")
        assert query("SELECT text_id, value FROM votes") == [(1, 1)]
        assert receipt.text == "👍 Voto guardado para «Brebaje 1»."
        assert receipt.discreet
    [(model, plan, decoding)] = query("SELECT model, plan, decoding FROM texts")
    assert (model, json.loads(plan)) == ("scripted", {"idea": 1})
    assert Decoding.model_validate_json(decoding) == Decoding()


async def test_options_reach_the_model_and_again_repeats_them(bot, platform, stage):
    options = {"tema": "Neverwinter", "tono": "mágico", "cantidad": 2, "creatividad": "alta"}
    async with bot(platform):
        first = await platform.ask("lugar", **options, inicio="Dicen que")
        second = await platform.press(first, "🔁")
    order = Order(
        kind="lugar",
        themes=["Neverwinter"],
        tone="mágico",
        count=2,
        creativity="alta",
        prefix="Dicen que",
    )
    had = Avoid(names={"Brebaje 1", "Brebaje 2"}, ideas={"idea 1", "idea 2"})
    assert stage.batches == [[order], [order.model_copy(update={"avoid": had})]]
    assert "Brebaje 4" in second.text
    assert not second.discreet


async def test_ten_come_in_one_message_and_each_can_be_rated(bot, platform, query):
    async with bot(platform):
        round_ = await platform.ask("bebida", cantidad=10)
        for number in range(1, 11):
            assert f"{number}. Brebaje {number}\n" in round_.text
            await platform.press(round_, f"{'👍' if number % 2 else '👎'} {number}")
    rated = query("SELECT name, value FROM votes JOIN texts ON id = text_id ORDER BY id")
    assert rated == [(f"Brebaje {n}", 1 if n % 2 else -1) for n in range(1, 11)]


async def test_only_the_models_kinds_are_offered(bot, platform):
    async with bot(platform):
        help_ = await platform.ask("ayuda")
    assert platform.commands == [
        "bebida",
        "lugar",
        "coleccion",
        "exportar",
        "mejores",
        "tabernero",
        "resumen",
        "privacidad",
        "olvidar",
        "revisar",
        "ajustes",
        "ayuda",
    ]
    assert all(word in help_.text for word in ["/lugar", "creatividad", "siniestro", "🔁"])
    assert "/planta" not in help_.text
    assert "/menu" not in help_.text


async def test_a_shortfall_is_admitted(bot, platform):
    async with bot(platform):
        shown = await platform.ask("bebida", tema="poco", cantidad=5)
    assert shown.text.startswith("Solo me han salido bien 2 de 5.")
    assert list(shown.buttons) == [*(f"{emoji} {n}" for emoji in "👍👎⭐🚩" for n in (1, 2)), "🔁"]


@pytest.mark.parametrize(
    ("cue", "message"), [("nada", spanish.orders.NOTHING), ("muere", spanish.faults.WORKER_FAILED)]
)
async def test_a_failed_order_is_explained_and_the_next_is_served(bot, platform, cue, message):
    async with bot(platform):
        assert (await platform.ask("bebida", tema=cue)).text == message
        assert (await platform.ask("bebida")).buttons


async def test_overload_and_delay_are_explained(bot, platform, stage):
    with stage.holding("loading"):
        async with bot(platform, limits=Limits(queued_texts=2, deadline_seconds=0.05)):
            assert (await platform.ask("bebida", cantidad=3)).text == spanish.faults.BUSY
            assert (await platform.ask("bebida")).text == spanish.faults.TOO_SLOW


async def test_markup_is_shown_literally(bot, platform):
    async with bot(platform):
        drink = await platform.ask("bebida", tema="raro")
        receipt = await platform.press(drink, "👍")
    assert drink.text.count("Ron_añejo *doble <3 & sal @everyone") == 2
    assert "Ron_añejo *doble <3 & sal @everyone" in receipt.text


async def test_oversized_texts_are_cut_to_fit_and_keep_their_buttons(bot, platform):
    async with bot(platform):
        for cue in ["largo", "estrellas", "jarras"]:
            for count in [1, 10]:
                shown = await platform.ask("bebida", tema=cue, cantidad=count)
                assert len(shown.buttons) == 2 * count + 3
                assert "Voto" in (await platform.press(shown, next(iter(shown.buttons)))).text


async def test_a_theme_of_many_bytes_stays_out_of_the_buttons(bot, platform):
    async with bot(platform):
        drink = await platform.ask("bebida", tema="ñ" * 33)
        assert "ñ" * 33 in (await platform.press(drink, "🔁")).text
    assert list(drink.buttons.values()) == ["up:1", "down:1", "again:1", "keep:1", "report:1"]


async def test_each_player_has_one_vote_and_every_press_is_answered(bot, platform, query):
    async with bot(platform):
        drink = await platform.ask("bebida")
        twice = await asyncio.gather(platform.press(drink, "👍"), platform.press(drink, "👍"))
        assert all("Voto guardado" in receipt.text for receipt in twice)
        assert query("SELECT value FROM votes") == [(1,)]
        await platform.press(drink, "👎", player=PLAYER + 1)
        assert query("SELECT value FROM votes ORDER BY value") == [(-1,), (1,)]


async def test_buttons_work_after_a_restart(bot, platform, query):
    async with bot(platform):
        drink = await platform.ask("bebida")
        await platform.press(drink, "👍")
    async with bot(platform):
        await platform.press(drink, "👎")
        assert (await platform.press(drink, "🔁")).buttons["👍"] == "up:2"
    assert query("SELECT text_id, value FROM votes") == [(1, -1)]


async def test_again_is_refused_once_the_model_has_lost_the_kind(bot, platform, stage):
    async with bot(platform):
        place = await platform.ask("lugar")
    stage.offer("bebida")
    async with bot(platform):
        assert (await platform.press(place, "🔁")).text == spanish.faults.UNKNOWN_BUTTON


async def test_foreign_and_made_up_buttons_are_refused(bot, platform, query):
    async with bot(platform):
        drink = await platform.ask("bebida")
        refusals = [
            await platform.press(drink, label, community=COMMUNITY + 1) for label in drink.buttons
        ]
        for data in [
            "up:99",
            "again:99",
            "report:99",
            "pickreport:99",
            "up:" + "9" * 30,
            "up:-1",
            "eat:1",
            "up",
        ]:
            refusals.append(await platform.press(drink, None, data=data))
    assert {refusal.text for refusal in refusals} == {spanish.faults.UNKNOWN_BUTTON}
    assert query("SELECT count(*) FROM votes") == [(0,)]
    assert query("SELECT count(*) FROM texts") == [(1,)]


async def test_a_vote_does_not_wait_for_the_model(bot, platform, stage):
    async with bot(platform):
        drink = await platform.ask("bebida")
        with stage.holding("writing"):
            slow = asyncio.create_task(platform.ask("bebida", tema="lento"))
            await until(lambda: len(stage.batches) == 2)
            assert "Voto guardado" in (await platform.press(drink, "👍")).text
            assert not slow.done()
        assert "lento" in (await slow).text


async def test_stopping_finishes_the_order_in_hand(bot, platform, stage):
    gate = stage.path / "hold-writing"
    gate.touch()
    async with bot(platform):
        slow = asyncio.create_task(platform.ask("bebida", tema="lento"))
        await until(lambda: stage.batches)
        asyncio.get_running_loop().call_later(0.2, gate.unlink)
    assert "lento" in (await slow).text


async def test_state_is_private_and_names_nobody(bot, platform, home):
    async with bot(platform):
        await platform.press(await platform.ask("bebida"), "👍")
        files = {path: path.read_bytes() for path in home.iterdir()}
        assert {path.stat().st_mode & 0o077 for path in [home, *files]} == {0}
    key = files.pop(home / "players.key")
    stored = b"".join(files.values())
    assert b"Brebaje" in stored
    for platform_id in PLAYER, COMMUNITY:
        assert str(platform_id).encode() not in stored
        assert platform_id.to_bytes(5) not in stored
    assert b"ximena" not in stored.lower()
    assert key not in stored


@pytest.mark.parametrize(
    ("broken", "call", "status"),
    [
        ("telegram", "getUpdates", 409),
        ("telegram", "getMe", 502),
        ("discord", "login", 403),
        ("discord", "commands", 403),
    ],
)
async def test_one_platform_fails_and_recovers_while_the_other_carries_on(
    bot, discord, telegram, caplog, broken, call, status
):
    failing, healthy = (telegram, discord) if broken == "telegram" else (discord, telegram)
    failing.fail(call, status, times=1000, description="Trouble", message="Trouble")
    async with bot(discord, telegram):
        await until(lambda: caplog.records)
        assert (await healthy.ask("bebida")).buttons
        failing.fail(call, status, times=0)
        assert (await failing.ask("bebida")).buttons
    first = caplog.records[0]
    assert first.levelno == logging.WARNING
    assert first.message.startswith(f"{broken.capitalize()} failed (")
    assert first.message.endswith("); trying again in 1 s")
    assert "Trouble" in first.message
    assert not first.exc_info
