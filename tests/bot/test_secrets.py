"""`secreto`: shown to its asker alone, and nowhere else until they reveal it."""

import json
import re

from bot import spanish
from tests.bot.support.community import adjust
from tests.bot.support.fake_telegram import group
from tests.bot.support.loopback import COMMUNITY, PLAYER
from tests.bot.support.table import MENU_KINDS, MODERATOR, STRANGER, take_file
from tests.bot.support.waiting import until

UNKNOWN = spanish.faults.UNKNOWN_BUTTON


def posted_in_group(telegram):
    return [call for call in telegram.calls["sendMessage"] if call["chat_id"] == -COMMUNITY]


async def test_a_secret_is_nowhere_until_it_is_revealed(bot, platform, query):
    async with bot(platform):
        table = await platform.ask("bebida")
        first = await platform.ask("bebida", tema="dudoso", secreto=True)
        poison = await platform.press_for_message(first, "🔁")
        assert first.discreet
        assert poison.discreet
        assert spanish.orders.SECRET in poison.text
        assert list(poison.buttons) == ["👍", "👎", "🔁", "⭐", "👀 Revelar"]
        name = re.search(r"Brebaje \d+", poison.text)[0]
        await platform.press(poison, "👍")
        await platform.press(poison, "⭐")

        forged = ["report:3", "pickreport:3", "pickkeep:3", "again:3", *poison.buttons.values()]
        for data in forged:
            assert (await platform.press(table, None, data, player=STRANGER)).text == UNKNOWN
        assert (await platform.press(table, None, "again:3")).text == UNKNOWN
        assert (await platform.ask("mejores")).text == spanish.best.NONE_YET
        assert (await platform.ask("exportar")).text == spanish.exports.ONLY_SECRETS
        assert f"{name} 🔒" in (await platform.ask("coleccion")).text
        assert query("SELECT * FROM cases") == []

        revealed = await platform.press_for_message(poison, "👀 Revelar")
        assert not revealed.discreet
        assert name in revealed.text
        assert name in (await platform.press(revealed, "👍", player=STRANGER)).text
        assert name in (await platform.ask("mejores")).text
        await platform.ask("exportar")
        assert name in (await take_file(platform))[1].decode()


async def test_a_secret_menu_is_changed_and_printed_in_private(bot, platform, stage):
    stage.offer(*MENU_KINDS)
    async with bot(platform):
        table = await platform.ask("bebida")
        menu = await platform.ask("menu", secreto=True)
        await platform.press_for_edit(menu, "🏠 Otro local")
        assert "🏠 Brebaje 10" in menu.text
        assert spanish.orders.SECRET in menu.text
        assert (await platform.press(table, None, "exportmenu:2000")).text == (
            spanish.exports.ONLY_SECRETS
        )
        assert (await platform.press(table, None, "print:2")).text == UNKNOWN
        assert platform.files == []
        assert (await platform.press_for_message(menu, "📜 Imprimir")).discreet
        assert "🏠 Brebaje 10" in (await platform.press_for_message(menu, "👀 Revelar")).text


async def test_a_secret_that_cannot_be_whispered_is_never_posted(bot, telegram):
    telegram.strangers.add(PLAYER)
    async with bot(telegram):
        assert (await telegram.ask("bebida", secreto="sí")).text == spanish.faults.OPEN_PRIVATE_CHAT
        chat = telegram.say("/bebida secreta", sender_chat=group())
        assert (await telegram.next_message(chat)).text == spanish.faults.ANONYMOUS
    assert not any("Brebaje" in call["text"] for call in posted_in_group(telegram))


async def test_it_is_revealed_in_its_topic_by_a_player_who_is_still_there(bot, telegram, query):
    async with bot(telegram):
        chat = telegram.say("/bebida secreto", is_topic_message=True, message_thread_id=9)
        await telegram.next_message(chat)
        another = await telegram.press_for_message(await telegram.next_message(PLAYER), "🔁")

        telegram.departed.add(PLAYER)
        refusal = await telegram.press_for_message(another, "👀 Revelar")
        assert refusal.text == spanish.orders.NO_LONGER_THERE
        assert query("SELECT DISTINCT secrecy FROM requests") == [("secret",)]

        telegram.departed.clear()
        revealed = await telegram.press_for_message(another, "👀 Revelar")
    assert revealed.payload["message_thread_id"] == 9
    assert [call["text"].count("Brebaje") for call in posted_in_group(telegram)] == [0, 1]


async def test_a_secret_follows_its_group_to_a_new_id(bot, telegram, query):
    async with bot(telegram):
        poison = await telegram.ask("bebida", secreto="sí")
        await telegram.press(poison, "👍")
        before = query("SELECT community FROM served_names")
        telegram.say(None, migrate_to_chat_id=-77)
        await until(lambda: query("SELECT community FROM served_names") != before)
        await telegram.press(poison, "👀 Revelar")
        assert "Brebaje 1" in (await telegram.next_message(-77)).text
        assert "Brebaje 1" in (await telegram.ask("mejores", community=77)).text
        assert "Brebaje 1" not in (await telegram.ask("bebida", community=77)).text


async def test_repeating_a_revealed_secret_does_not_give_its_theme_away(bot, discord):
    async with bot(discord):
        poison = await discord.ask("bebida", tema="cicuta", secreto=True)
        await discord.press(await discord.press(poison, "👀 Revelar"), "🔁", player=STRANGER)
        await discord.ask("privacidad", player=STRANGER)
        [order] = json.loads((await take_file(discord))[1])["pedidos"]
    assert order["tema"] == []


async def test_a_card_links_to_where_a_secret_was_revealed(bot, telegram):
    telegram.appoint(MODERATOR)
    async with bot(telegram):
        poison = await telegram.ask("bebida", secreto="sí")
        await telegram.press(await telegram.press_for_message(poison, "👀 Revelar"), "🚩")
        card = await telegram.ask("revisar", player=MODERATOR)
    assert "https://t.me/c/" in card.payload["text"]


async def test_a_secret_is_revealed_only_under_the_rules_of_today(bot, platform, query):
    async with bot(platform):
        poison = await platform.ask("bebida", tema="acelga", secreto=True)
        await adjust(platform, bloquear="acelga")
        refusal = await platform.press_for_message(poison, "👀 Revelar")
    assert refusal.text == spanish.orders.NO_LONGER_ALLOWED
    assert query("SELECT secrecy FROM requests") == [("secret",)]


async def test_a_secrets_buttons_spend_the_quota_of_its_group(bot, telegram, stage):
    stage.offer(*MENU_KINDS)
    async with bot(telegram):
        await adjust(telegram, cupo_jugador=2)
        menu, drink = [await telegram.ask(name, secreto="sí") for name in ("menu", "bebida")]
        assert (await telegram.press(drink, "🔁")).text == spanish.faults.PLAYER_QUOTA
        assert (await telegram.press(menu, "🎲 1")).text == spanish.faults.PLAYER_QUOTA
