"""/menu on both platforms."""

import io
import json
import re
from unittest.mock import patch

import pytest
from PIL import Image

from bot import spanish
from bot.store.history import History
from tests.bot.support.loopback import COMMUNITY
from tests.bot.support.table import MENU_KINDS, STRANGER, remove, take_file
from tests.bot.support.waiting import until


@pytest.fixture(autouse=True)
def _full_kitchen(stage):
    stage.offer(*MENU_KINDS)


def names(shown):
    return re.findall(r"Brebaje \d+", shown.text)


async def test_a_tavern_comes_in_one_message_and_one_line_can_change(bot, platform, stage, query):
    async with bot(platform):
        menu = await platform.ask("menu", tema="pirata", nivel="lujosa")
        before, priced = names(menu), re.findall(r" · \d+ de (\w+)\n", menu.text)
        assert len(set(before)) == 8
        assert len(priced) == 7
        assert set(priced) <= {"plata", "oro"}
        assert menu.text.count("sobre pirata") == 4

        refusal = await platform.press(menu, "🎲 5", player=STRANGER)
        assert (refusal.text, names(menu)) == (spanish.menu.NOT_YOURS, before)
        foreign = await platform.press(menu, "🎲 5", community=COMMUNITY + 1)
        assert foreign.text == spanish.faults.UNKNOWN_BUTTON

        await platform.press_for_edit(menu, "🎲 5")
        assert [old == new for old, new in zip(before, names(menu), strict=True)].count(False) == 1
        assert names(menu)[5] not in before

        await platform.ask("exportar", formato="json", contenido="menu")
        _, content = await take_file(platform)
        assert [row["name"] for row in json.loads(content)] == names(menu)
    [dish] = stage.batches[-1]
    assert (dish.kind, dish.tone, len(dish.avoid.bases)) == ("comida", "elegante", 7)
    assert query("SELECT count(*) FROM requests WHERE typist IS NOT NULL") == [(1,)]


async def test_what_a_community_has_had_is_recalled_once_for_a_menu(bot, discord, stage):
    async with bot(discord):
        await discord.ask("comida")
        with patch.object(History, "recall", autospec=True, side_effect=History.recall) as recall:
            await discord.ask("menu")
    assert recall.call_count == 1
    orders = [order for batch in stage.batches[1:] for order in batch]
    assert all("Brebaje 1" in order.avoid.names for order in orders)
    assert {order.kind for order in orders if "idea 1" in order.avoid.ideas} == {"comida"}


async def test_a_removed_line_leaves_the_message_and_its_print(bot, platform):
    async with bot(platform):
        menu = await platform.ask("menu")
        await platform.press_for_edit(menu, "🎲 2")
        removed = names(menu)[2]
        picture = await platform.press_for_message(menu, "📜 Imprimir")
        name, first = await take_file(platform)
        assert not picture.discreet
        assert re.fullmatch(r"brebaje-\d+\.png", name)
        assert Image.open(io.BytesIO(first)).size == (1654, 2339)

        picker = await platform.press_for_message(menu, "🚩")
        assert list(picker.buttons)[:3] == ["🚩 Local", "🚩 1", "🚩 2"]
        await remove(platform, menu, picker.buttons["🚩 2"].removeprefix("report:"))
        await until(lambda: "❌ 2. Retirado" in menu.text)
        assert removed not in names(menu)
        assert (await take_file(platform))[1] != first

        await platform.press_for_edit(menu, "🎲 2")
        assert len(names(menu)) == 8


async def test_a_menu_keeps_the_rules_of_the_house(bot, discord, stage):
    discord.appoint(STRANGER)
    async with bot(discord):
        await discord.ask("ajustes", player=STRANGER, familiar="sí")
        assert (await discord.ask("menu", tono="siniestro")).text == spanish.screening.NO_SINISTER
        assert (await discord.ask("menu", tema="nada")).text == spanish.orders.NOTHING
        assert (await discord.ask("menu", tema="ron")).discreet
    assert all(order.house.family for batch in stage.batches for order in batch)


async def test_an_edit_that_discord_refuses_leaves_the_menu_standing(bot, discord):
    async with bot(discord):
        menu = await discord.ask("menu")
        discord.fail("edit", 400, code=200000, message="Blocked by AutoMod")
        assert (await discord.press(menu, "🎲 1")).text == spanish.faults.UNDELIVERABLE
    assert len(names(menu)) == 8
