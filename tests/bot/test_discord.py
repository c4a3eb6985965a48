import asyncio
import sqlite3
from contextlib import closing

import pytest
import yarl
from discord import Intents
from discord.gateway import DiscordWebSocket

from bot import spanish
from bot.fronts.discord.render import render
from bot.messages import Button, Reply
from tests.bot.support.loopback import PLAYER
from tests.bot.support.waiting import until


async def test_a_slow_model_is_acknowledged_first(bot, discord, stage):
    async with bot(discord):
        with stage.holding("writing"):
            exchange = await discord.start_command("bebida", tema="lento")
            await until(lambda: exchange.acknowledgement and stage.batches)
            assert not exchange.shown
        assert (await exchange.reply()).buttons


async def test_a_vote_on_a_locked_database_is_confirmed_only_once_stored(bot, discord, home, query):
    async with bot(discord):
        drink = await discord.ask("bebida")
        await until(lambda: query("SELECT id FROM posts"))  # the order's last write
        with closing(sqlite3.connect(home / "taberna.db")) as rival:
            rival.execute("BEGIN IMMEDIATE")
            exchange = await discord.start_press(drink.buttons["👍"])
            await until(lambda: exchange.acknowledgement)
            await asyncio.sleep(0.2)
            assert not exchange.shown
        assert "Voto guardado" in (await exchange.reply()).text
        assert query("SELECT value FROM votes") == [(1,)]


async def test_a_vote_counts_even_if_its_interaction_has_expired(bot, discord, query):
    async with bot(discord):
        drink = await discord.ask("bebida")
        discord.fail("ack", 404, code=10062, message="Unknown interaction")
        await discord.start_press(drink.buttons["👎"])
        assert await until(lambda: query("SELECT value FROM votes")) == [(-1,)]


async def test_no_view_is_left_to_expire():
    reply = Reply(buttons=((Button(spanish.orders.LIKE, 1),),))
    assert render(reply)["view"].is_finished()


async def test_a_blocked_reply_does_not_leave_the_bot_thinking(bot, discord):
    discord.fail("edit", 400, code=200000, message="Message was blocked by AutoMod")
    async with bot(discord):
        assert (await discord.ask("bebida")).text == spanish.faults.UNDELIVERABLE


async def test_the_embed_carries_name_text_and_tone(bot, discord):
    async with bot(discord):
        drink = await discord.ask("bebida", tono="siniestro", tema="el dragón")
    [embed] = drink.payload["embeds"]
    assert (embed["title"], embed["description"]) == ("🍺 Brebaje 1", "Texto 1 sobre dragón.")
    assert embed["footer"]["text"] == "Bebida · tono siniestro"


async def test_bad_input_and_help_are_shown_only_to_the_asker(bot, discord):
    async with bot(discord):
        refusal = await discord.ask("bebida", tema="sol luna mar río")
        help_ = await discord.ask("ayuda")
    assert "hasta 3 palabras" in refusal.text
    assert "tema:dragón" in help_.text
    assert refusal.discreet
    assert help_.discreet


async def test_direct_messages_are_served(bot, discord):
    async with bot(discord):
        drink = await discord.ask("bebida", community=None)
        assert "Voto guardado" in (await discord.press(drink, "👍", community=None)).text


async def test_commands_are_published_only_when_they_change(bot, discord, stage):
    for kinds in [["bebida"], ["bebida"], ["bebida", "planta"]]:
        stage.offer(*kinds)
        async with bot(discord):
            await discord.ask("ayuda")
    first, second = ({each["name"] for each in commands} for commands in discord.publications)
    assert second - first == {"planta"}
    options = {option["name"]: option for option in discord.publications[0][0]["options"]}
    assert list(options) == ["tema", "tono", "cantidad", "secreto", "inicio", "creatividad"]
    assert (options["cantidad"]["min_value"], options["cantidad"]["max_value"]) == (1, 10)
    assert len(options["tono"]["choices"]) == 5
    assert {each["intents"] for each in discord.identifications} == {Intents(guilds=True).value}


async def test_a_dropped_gateway_is_resumed(bot, discord):
    async with bot(discord):
        await discord.ask("ayuda")
        dropped, discord.socket = discord.socket, None
        await dropped.close(code=4000)
        assert (await discord.ask("bebida")).buttons
    assert len(discord.identifications) == 1


async def test_it_shards_as_discord_says_unless_given_a_gateway(bot, discord, monkeypatch):
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway_url))
    async with bot(discord, DISCORD_GATEWAY_URL=None):
        assert (await discord.ask("bebida")).buttons
    assert discord.identifications[0]["shard"] == [0, 1]


async def test_orders_that_come_while_closing_are_turned_away(bot, discord, stage):
    async def order_until_refused():
        while (await discord.ask("ayuda")).text != spanish.faults.CLOSING:
            pass
        gate.unlink()

    gate = stage.path / "hold-writing"
    gate.touch()
    async with bot(discord):
        in_hand = await discord.start_command("bebida", tema="lento")
        await until(lambda: stage.batches)
        latecomer = asyncio.create_task(order_until_refused())
    await latecomer
    assert in_hand.shown.buttons


@pytest.mark.parametrize(("installs", "offered"), [(["0", "1"], [0, 1]), (["0"], [0])])
async def test_commands_work_wherever_the_application_may_be_installed(
    bot, discord, installs, offered
):
    discord.installs = installs
    async with bot(discord):
        assert (await discord.ask("bebida", community=None)).buttons
    for command in discord.publications[0]:
        assert (command["integration_types"], command["contexts"]) == (offered, [0, 1, 2])


async def test_themes_and_campaigns_are_completed(bot, discord):
    discord.appoint(PLAYER)
    async with bot(discord):
        assert "pirata" in await discord.suggest("bebida", "tema", "")
        assert "luna dragón" in await discord.suggest("bebida", "tema", "luna DRAGO")
        assert len(await discord.suggest("bebida", "tema", "c")) <= 25
        assert await discord.suggest("bebida", "tema", "luna " * 1000) == []
        await discord.ask("ajustes", bloquear="dragón")
        assert "dragón" not in await discord.suggest("bebida", "tema", "drago")

        for name in "Los Piratas", "La Maldición":
            await discord.ask("coleccion", campaña=name)
        assert await discord.suggest("coleccion", "campaña", "maldicion") == ["La Maldición"]
        offers = await discord.suggest("exportar", "contenido", "", player=PLAYER + 1)
        assert offers == ["todo", "menu"]
