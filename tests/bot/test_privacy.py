"""Consent, the copy, erasure and expiry."""

import json
import re
import sqlite3
from contextlib import closing

import aiosqlite

from bot import spanish
from tests.bot.support.community import MODERATOR, Clock, comes_to_show, judge, open_desk, report
from tests.bot.support.fake_telegram import chat_of
from tests.bot.support.loopback import COMMUNITY, PLAYER
from tests.bot.support.waiting import until

OPT_IN, OPT_OUT, FORGET = "🎓 Usar mis votos", "🚫 No usar mis votos", "🧹 Borrar mis datos"
TRAINABLE = "SELECT text_id FROM trainable_votes ORDER BY 1"
DAY = 86_400


async def forget(platform, player=PLAYER):
    return await platform.press(await platform.ask("olvidar", player=player), FORGET, player=player)


async def test_telegram_trains_only_after_an_opt_in_that_is_offered_once(bot, telegram, query):
    async with bot(telegram):
        drinks = await telegram.ask("bebida", cantidad=2)
        for label in "👍 1", "👎 2":
            await telegram.press(drinks, label)
        [offer] = await until(lambda: telegram.offers)
        assert "Brebaje" not in offer.text
        await telegram.press(offer, OPT_IN, player=PLAYER + 1)
        assert query(TRAINABLE) == []
        await telegram.press(offer, OPT_IN)
        assert query(TRAINABLE) == [(1,), (2,)]
        await telegram.press(await telegram.ask("privacidad"), OPT_OUT)
    assert query(TRAINABLE) == []
    assert query("SELECT count(*) FROM votes") == [(2,)]
    assert len(telegram.offers) == 1


async def test_discord_trains_until_an_opt_out_which_outlives_erasure(bot, discord, query):
    async with bot(discord):
        drink = await discord.ask("bebida")
        assert not (await discord.press(drink, "👍")).buttons
        [(voter, idea, base)] = query("SELECT voter, idea, base FROM trainable_votes")
        assert all([idea, base])
        assert voter not in query("SELECT lower(hex(player)) FROM votes")[0][0]
        await discord.press(await discord.ask("privacidad"), OPT_OUT)
        await forget(discord)
        await discord.press(drink, "👍")
    assert query(TRAINABLE) == []


async def test_typed_words_and_removed_texts_are_never_trained_on(bot, discord, query):
    async with bot(discord):
        await open_desk(discord)
        for options in {}, {"tema": "luna"}, {"inicio": "Dicen que"}:
            drink = await discord.ask("bebida", **options)
            await discord.press(drink, "👍")
            await discord.press(await discord.press(drink, "🔁"), "👍")
            await report(discord, drink)
            card = await discord.next_card()
            await judge(discord, card, "Retirar")
        assert query(TRAINABLE) == [(2,)]
        assert query("SELECT text_id FROM trainable_removals") == [(1,)]
        await forget(discord, MODERATOR)
        await comes_to_show(card, spanish.review.FORGOTTEN_MODERATOR)
    assert query("SELECT * FROM trainable_removals") == []


async def test_the_copy_is_private_and_holds_only_ones_own(bot, platform):
    async with bot(platform, taberna_privacy_url="https://example.org/p?a=1&b=2"):
        assert spanish.privacy.NOTHING_STORED in (await platform.ask("privacidad")).text
        drink = await platform.ask("bebida", tema="luna")
        await platform.ask("bebida", player=PLAYER + 1, tema="ajeno")
        await platform.press(drink, "👎")
        await report(platform, drink)
        shown = await platform.ask("privacidad")
        [(name, content)] = await until(lambda: platform.files)
    assert shown.discreet
    assert "30 días" in shown.text
    assert "https://example.org/p?a=1&" in str(shown.payload)
    copy = json.loads(content)
    assert name == "mis-datos.json"
    assert [request["tema"] for request in copy["pedidos"]] == [["luna"]]
    assert [(vote["nombre"], vote["valor"]) for vote in copy["votos"]] == [("Brebaje 1", -1)]
    assert len(copy["denuncias"]) == len(copy["textos_con_mis_palabras"]) == 1


async def test_forgetting_erases_one_player_everywhere(bot, platform, query, home):
    async with bot(platform):
        await open_desk(platform)
        for community in COMMUNITY + 1, COMMUNITY:
            mine = await platform.ask("bebida", community, tema="Zarzamora", inicio="Mi secreto")
            repeated = await platform.press(mine, "🔁", community=community, player=PLAYER + 1)
            theirs = await platform.ask("bebida", community, PLAYER + 1, tema="ajeno", cantidad=3)
            for player in PLAYER, PLAYER + 1:
                for number in 1, 2, 3:
                    await platform.press(theirs, f"👍 {number}", community=community, player=player)
        await report(platform, mine)
        card = await platform.next_card()
        await report(platform, theirs, "🚩 1", players=2)
        [(me,)] = query("SELECT hex(player) FROM requests WHERE id = 1")

        assert (await forget(platform)).text == spanish.privacy.FORGOTTEN
        for shown in mine, repeated, card:
            await comes_to_show(shown, "Borrado")
        stored = b"".join(path.read_bytes() for path in home.glob("taberna.db*"))
    assert not any(trace in stored for trace in [b"Zarzamora", b"Mi secreto", bytes.fromhex(me)])
    assert b"ajeno" in stored
    assert query("SELECT count(*) FROM votes") == [(6,)]
    assert query("SELECT count(*) FROM reports") == [(1,)]


async def test_forgetting_takes_the_private_chat_with_it(bot, telegram, query):
    async with bot(telegram):
        for line in "/bebida", "/ajustes familiar:sí":
            await telegram.next_message(telegram.say(line, chat_of(PLAYER)))
        await forget(telegram)
    for table in "requests", "texts", "posts", "house_settings":
        assert query(f"SELECT * FROM {table}") == []


async def test_typed_words_expire_with_all_that_was_made_from_them(bot, discord, query, home):
    clock = Clock()
    async with bot(discord, clock=clock):
        await discord.press(await discord.ask("bebida"), "👍")
        drink = await discord.ask("bebida", tema="Zarzamora")
        await open_desk(discord)
        await report(discord, drink)
        await judge(discord, await discord.next_card(), "Aprobar")
        clock.ahead = 29 * DAY
        await discord.press(drink, "🔁")
        await discord.ask("bebida", tema="reciente")
    clock.ahead = 31 * DAY
    async with bot(discord, clock=clock):
        await until(lambda: query("SELECT id FROM requests ORDER BY id") == [(1,), (4,)])
        assert (await discord.press(drink, "👍")).text == spanish.faults.UNKNOWN_BUTTON
    assert b"Zarzamora" not in (home / "taberna.db").read_bytes()
    assert query("SELECT target FROM posts") == [(1,), (4,)]
    assert query(TRAINABLE) == [(1,)]


async def test_no_query_reads_a_whole_table(bot, telegram, stage, home, monkeypatch):
    stage.offer("bebida", "comida", "lugar")
    statements = {}

    def spy(method):
        async def run(connection, sql, parameters=()):
            statements[sql] = parameters
            return await method(connection, sql, parameters)

        return run

    connection = aiosqlite.Connection
    monkeypatch.setattr(connection, "execute_fetchall", spy(connection.execute_fetchall))
    async with bot(telegram):
        await open_desk(telegram)
        drink = await telegram.ask("bebida", tema="dudoso")
        await telegram.press(drink, "🔁")
        await telegram.press(drink, "👍")
        await report(telegram, drink, players=3)
        card = await telegram.ask("revisar", player=MODERATOR)
        for caption in "Siguiente", "Retirar", "Anterior", "Deshacer":
            await judge(telegram, card, caption)
        await comes_to_show(drink, "Oculto")
        menu = await telegram.ask("menu", secreto="sí")
        await telegram.press_for_edit(menu, "🎲 1")
        await telegram.press(menu, "⭐ Guardar")
        await telegram.press_for_message(menu, "👀 Revelar")
        await telegram.ask("coleccion", renombrar="1 Otro")
        await telegram.ask("coleccion", mover="1 Piratas")
        await telegram.ask("coleccion", campaña="Piratas")
        await telegram.ask("exportar", contenido="menu")
        await telegram.ask("mejores")
        await telegram.ask("mejores", tipo="bebida")
        await telegram.ask("privacidad")
        await forget(telegram)
        telegram.say(None, migrate_to_chat_id=-1)
        await telegram.ask("ayuda")

    with closing(sqlite3.connect(home / "taberna.db")) as database:
        database.execute("PRAGMA foreign_keys = ON")
        steps = {
            step
            for sql, parameters in statements.items()
            for *_, step in database.execute(f"EXPLAIN QUERY PLAN {sql}", parameters)
        }
    scanned = {match[1] for step in steps if (match := re.match(r"SCAN (\w+)", step))}
    assert len(statements) > 50
    # The settings are read whole once, at the start; the rest are not tables.
    assert scanned <= {"house_settings", "json_each", "tables", "info", "CONSTANT"}
    assert not any("AUTOMATIC" in step for step in steps)
