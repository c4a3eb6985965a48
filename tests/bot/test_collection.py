"""⭐, /coleccion and /exportar."""

import asyncio
import json
import re
import time
from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import spanish
from bot.commands.collection import options
from bot.commands.collection.export_options import read_export
from bot.errors import RefusalError
from bot.exports import Format
from bot.store.campaigns import MAX_CAMPAIGNS
from bot.store.keepsakes import Search
from tests.bot.support.loopback import COMMUNITY, PLAYER
from tests.bot.support.table import MENU_KINDS, MODERATOR, STRANGER, remove, take_file
from tests.bot.support.waiting import until

words = spanish.collection
DAY = 86_400


def numbers(shown):
    return [int(number) for number in re.findall(r"n\.º (\d+) ·", shown.text)]


async def exported(platform, **given):
    await platform.ask("exportar", formato="json", **given)
    return json.loads((await take_file(platform))[1])


async def test_it_is_paged_searched_and_drawn_from_by_its_owner_alone(bot, platform):
    async with bot(platform):
        assert (await platform.ask("coleccion")).text == words.NOTHING_KEPT
        picker = await platform.press_for_message(await platform.ask("bebida", cantidad=6), "⭐")
        for label in picker.buttons:
            await platform.press(picker, label)
        assert "Ya lo tenías" in (await platform.press(picker, "⭐ 1")).text
        foreign = await platform.press(picker, "⭐ 1", community=COMMUNITY + 1)
        assert foreign.text == spanish.faults.UNKNOWN_BUTTON

        page = await platform.ask("coleccion", community=COMMUNITY + 1)
        assert page.discreet
        assert numbers(page) == [6, 5, 4, 3, 2]
        for data in page.buttons.values():
            if not data.startswith("campaigns"):
                stolen = await platform.press(picker, None, data, player=STRANGER)
                assert stolen.text == spanish.faults.UNKNOWN_BUTTON
        await platform.press_for_edit(page, "👉")
        assert numbers(page) == [1]

        await platform.ask("coleccion", campaña="Los Añejos")
        kept = await platform.press(await platform.ask("lugar", tema="dragón"), "⭐")
        assert "«Los Añejos» con el n.º 7" in kept.text
        assert numbers(await platform.ask("coleccion", azar="todo")) == [7]
        assert "Campaña abierta" in (await platform.ask("coleccion", campaña="MI CAMPANA")).text
        assert numbers(await platform.ask("coleccion", buscar="ese de los DRAGONES")) == [7]
        assert len(numbers(await platform.ask("coleccion", buscar="bebidas de hoy"))) == 6
        assert (await platform.ask("coleccion", buscar="semana pasada")).text == words.NOT_FOUND
        assert (await platform.ask("coleccion", player=STRANGER)).text == words.NOTHING_KEPT


async def test_it_is_edited_moved_and_deleted(bot, platform, stage, query):
    stage.offer(*MENU_KINDS)
    async with bot(platform):
        menu = await platform.ask("menu")
        await platform.press(menu, "⭐ Guardar")
        await platform.press(await platform.ask("bebida"), "⭐")
        await platform.press_for_edit(menu, "🎲 1")

        edited = await platform.ask("coleccion", editar="1.4 Aviso: *quema* <mucho> & más")
        assert f"{words.EDITED_MARK}\nAviso: *quema* <mucho> & más" in edited.text
        assert "Brebaje 10" not in edited.text
        await platform.ask("coleccion", renombrar="2 «Ron del Capitán»")
        for refused in "2 Visita https://ejemplo.com", "2 hijo de puta", f"2 {'a' * 401}", "2.1 Sí":
            assert not (await platform.ask("coleccion", editar=refused)).buttons
        rows = await exported(platform)
        assert (rows[0]["name"], rows[0]["is_edited"]) == ("Ron del Capitán", True)
        assert (len(rows), rows[0]["text"]) == (9, "Texto 9 sobre nada en concreto.")
        assert numbers(await platform.ask("coleccion", buscar="capitan")) == [2]

        await platform.ask("coleccion", mover="2 Piratas")
        await platform.ask("coleccion", renombrar="campaña Enanos")
        assert len(await exported(platform, contenido="piratas")) == 1
        assert not (await platform.ask("coleccion", borrar="1.4")).buttons
        question = await platform.ask("coleccion", borrar="1")
        assert query("SELECT count(*) FROM keepsakes") == [(2,)]
        await platform.press_for_edit(question, "🔥 Sí, borrar")
        assert f"Enanos\n{words.EMPTY}" in question.text
        question = await platform.ask("coleccion", borrar="campaña Piratas")
        await platform.press_for_edit(question, "🔥 Sí, borrar")
    assert query("SELECT name FROM campaigns") == [("Enanos",)]
    assert query("SELECT * FROM kept_lines") == []
    assert query("SELECT count(*) FROM texts WHERE name NOT LIKE 'Brebaje%'") == [(0,)]


async def test_it_outlives_expiry_and_a_change_of_model(bot, discord, stage, query):
    async with bot(discord):
        await discord.press(await discord.ask("bebida", tema="dragón"), "⭐")
        await discord.press(await discord.ask("bebida", tema="veneno", secreto=True), "⭐")
    stage.model = "successor"
    stage.offer("lugar")
    async with bot(discord, clock=lambda: time.time() + 40 * DAY):
        await until(lambda: not query("SELECT * FROM texts"))
        assert [row["text"] for row in await exported(discord)] == ["Texto 1 sobre dragón."]
        secret = await discord.ask("coleccion", buscar="veneno del mes pasado")
        await discord.press(await discord.press(secret, "🔎 2"), "🔓 Quitar el secreto")
        assert len(await exported(discord)) == 2
        assert "Brebaje 3" in (await discord.ask("lugar")).text  # the worker counts from 1 again


async def test_it_follows_verdicts_and_erasure(bot, discord, query):
    async with bot(discord):
        drinks = await discord.ask("bebida", tema="dragón", cantidad=2)
        for label in "⭐ 1", "⭐ 2", "👍 1":
            await discord.press(drinks, label, player=STRANGER)
        best = await discord.ask("mejores")
        card = await remove(discord, drinks, 1)
        assert numbers(await discord.ask("coleccion", player=STRANGER)) == [2]
        assert len(await exported(discord, player=STRANGER)) == 1
        assert (await discord.ask("mejores")).text == spanish.best.NONE_YET
        await until(lambda: best.text == spanish.best.OUT_OF_DATE)
        await discord.press(card, "🔙 Deshacer", player=MODERATOR)
        assert numbers(await discord.ask("coleccion", player=STRANGER)) == [2, 1]

        await discord.press(await discord.ask("bebida", community=None), "⭐", community=None)
        await discord.ask("privacidad")
        copy = json.loads((await take_file(discord))[1])
        assert [row["nombre"] for row in copy["colección"]] == ["Brebaje 3"]
        await discord.press(await discord.ask("olvidar"), "🧹 Borrar mis datos")
    assert query("SELECT * FROM kept_lines") == []  # the stranger's held the forgotten one's words
    assert query("SELECT count(*) FROM campaigns") == [(1,)]
    assert query("SELECT count(DISTINCT community) FROM served_names") == [(1,)]


async def test_an_export_offers_the_other_formats(bot, platform):
    async with bot(platform):
        assert (await platform.ask("exportar")).text == spanish.exports.NOTHING_KEPT
        await platform.press(await platform.ask("bebida"), "⭐")
        note = await platform.ask("exportar")
        name, content = await take_file(platform)
        assert (name, note.discreet) == ("mi-campana.md", True)
        assert "| dice: 1d1 | Bebidas |" in content.decode()
        await platform.press_for_message(note, "📤 Foundry")
        assert json.loads((await take_file(platform))[1])["formula"] == "1d1"
        assert (
            "¿Querías decir foundry?" in (await platform.ask("exportar", contenido="fundry")).text
        )


async def test_a_full_collection_says_so(bot, discord, monkeypatch):
    monkeypatch.setattr("bot.store.keepsakes.MAX_KEEPSAKES", 1)
    async with bot(discord):
        drinks = await discord.ask("bebida", cantidad=2)
        await discord.press(drinks, "⭐ 1")
        assert "llena" in (await discord.press(drinks, "⭐ 2")).text


async def test_campaigns_founded_at_once_keep_to_the_limit(bot, discord, query):
    async with bot(discord):
        names = [f"Mesa {number}" for number in range(MAX_CAMPAIGNS + 5)]
        replies = await asyncio.gather(*(discord.ask("coleccion", campaña=name) for name in names))
    refusal = words.TOO_MANY_CAMPAIGNS.format(most=MAX_CAMPAIGNS)
    assert [reply.text for reply in replies].count(refusal) == 5
    assert query("SELECT count(*) FROM campaigns") == [(MAX_CAMPAIGNS,)]


async def test_one_name_asked_for_at_once_founds_one_campaign(bot, discord, query):
    async with bot(discord):
        names = ["La Maldición", "la maldicion"] * 5
        await asyncio.gather(*(discord.ask("coleccion", campaña=name) for name in names))
    assert query("SELECT count(*) FROM campaigns") == [(1,)]


@pytest.mark.parametrize(
    ("typed", "verb", "value"),
    [
        ("cerveza negra", "buscar", "cerveza negra"),
        ("12", "ver", "12"),
        ("Campaña La Maldición", "campaña", "La Maldición"),
        ("campañas", "campaña", ""),
        ("buscar campana", "buscar", "campana"),
        ("EDITAR:3 Aviso: quema", "editar", "3 Aviso: quema"),
    ],
)
def test_a_typed_line_has_one_verb(typed, verb, value):
    assert {option.name: rest for option, rest in options.read_verbs(typed).items()} == {
        verb: value
    }


def test_a_search_is_read_as_people_say_it():
    assert options.read_search("esa bebida AÑEJA de la semana pasada") == Search(
        ("aneja",), "bebida", timedelta(1), timedelta(14)
    )


@pytest.mark.parametrize(
    ("typed", "form", "subject"),
    [
        ("", "markdown", ""),
        ("mi colección para Obsidian", "markdown", "todo"),
        ("colección Todos Santos", "markdown", "Todos Santos"),
        ("Mi campaña en excel", "csv", "Mi campaña"),
        ("foundry campaña «La Maldición»", "foundry", "La Maldición"),
        ("contenido:12 formato:JSON", "json", "12"),
    ],
)
def test_an_export_is_asked_for_in_any_order(typed, form, subject):
    assert read_export(typed) == (form, subject)


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*options.OPTIONS, ":", "1.", "9" * 30]) | st.text(max_size=5)))
def test_any_line_is_read_or_refused(pieces):
    line = " ".join(getattr(piece, "name", piece) for piece in pieces)
    with suppress(RefusalError):
        assert len(options.read_verbs(line)) == bool(line.strip())
    with suppress(RefusalError):
        assert read_export(line)[0] in list(Format)
    assert all(word.strip() for word in options.read_search(line).beginnings)


async def test_a_search_that_finds_many_fits_one_message(bot, discord):
    async with bot(discord):
        drinks = await discord.ask("bebida", cantidad=10)
        for text_id in range(1, 11):
            await discord.press(drinks, None, f"keep:{text_id}")
        found = await discord.ask("coleccion", buscar="brebaje")
    assert numbers(found) == list(range(10, 1, -1))
    assert words.FOUND_MORE in found.text


async def test_everything_is_exported_at_once_or_by_any_campaigns_name(bot, platform):
    async with bot(platform):
        for name in "Campaña de Strahd", "Piratas":
            await platform.ask("coleccion", campaña=name)
            await platform.press(await platform.ask("bebida"), "⭐")
        [row] = await exported(platform, contenido="Campaña de Strahd")
        assert row["name"] == "Brebaje 1"
        note = await platform.ask("exportar", contenido="todo")
        assert (await take_file(platform))[1].decode().count("Brebaje") == 2
        await platform.press_for_message(note, "📤 JSON")
        assert len(json.loads((await take_file(platform))[1])) == 2


async def test_a_copy_that_can_never_be_shown_again_takes_no_room(bot, discord, query):
    async with bot(discord):
        for player in PLAYER, STRANGER:
            drink = await discord.ask("bebida", player=player, tema="dragón")
            await discord.press(drink, "⭐", player=MODERATOR)
        await remove(discord, drink, 2)
        await discord.press(await discord.ask("olvidar"), "🧹 Borrar mis datos")
        assert query("SELECT number FROM keepsakes") == [(2,)]
    async with bot(discord, clock=lambda: time.time() + 40 * DAY):
        await until(lambda: not query("SELECT * FROM texts"))
    assert query("SELECT * FROM keepsakes") == []
