"""/chiste: how it is read, and how it is served."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import spanish
from bot.commands.jokes import read_joke
from bot.commands.words import find_ordered_kind
from bot.errors import RefusalError
from model.orders import JOKE, Order, Tone
from tests.bot.support.community import adjust
from tests.bot.support.table import take_file
from tests.bot.support.waiting import until

KIND = next(kind for kind in spanish.orders.KINDS if kind.name == JOKE)
OPENING = "Entra un orco en una taberna"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", {}),
        ("cuéntame dos chistes malos de enanos", {"count": 2, "themes": ["enanos"]}),
        ("un elfo elegante", {"themes": ["elfo", "elegante"]}),
        ("¿te sabes alguno de orcos?", {"themes": ["orcos"]}),
        ("3 dragón", {"count": 3, "themes": ["dragón"]}),
        (OPENING, {"prefix": OPENING}),
        (f"Chiste {OPENING}", {"prefix": OPENING}),
        (f"2 chistes {OPENING}", {"count": 2, "prefix": OPENING}),
        (f"2 {OPENING}...", {"count": 2, "prefix": OPENING}),
        (f"{OPENING} y dice:", {"prefix": f"{OPENING} y dice:"}),
        (f"{OPENING} tema:espada", {"prefix": OPENING, "themes": ["espada"]}),
        ('"Un orco" espada', {"prefix": "Un orco", "themes": ["espada"]}),
        ("Un pato cojo pide sopa", {"prefix": "Un pato cojo pide sopa"}),
        ({"tema": OPENING}, {"prefix": OPENING}),
        ({"tema": "orco", "inicio": "Una noche…"}, {"prefix": "Una noche", "themes": ["orco"]}),
    ],
)
def test_a_sentence_opens_the_joke_and_a_few_words_are_its_theme(typed, expected):
    assert read_joke(KIND, typed) == (Order(kind=JOKE, **expected), False)


@pytest.mark.parametrize("typed", ["secreto {}", "{} en secreto", "{} secreto:sí", "Privado {}"])
def test_a_secret_is_not_taken_for_part_of_the_opening(typed):
    assert read_joke(KIND, typed.format(OPENING)) == (Order(kind=JOKE, prefix=OPENING), True)


@pytest.mark.parametrize("typed", ["tono:siniestro", "creatividad:alta", "va " * 16, "secrteo"])
def test_what_a_joke_cannot_take_is_refused(typed):
    with pytest.raises(RefusalError):
        read_joke(KIND, typed)


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [("Cuéntame un buen chiste", JOKE), ("dos chistes", JOKE), ("cuéntame una bebida", None)],
)
def test_a_joke_is_asked_for_in_plain_words(sentence, kind):
    assert find_ordered_kind(sentence) == kind


@pytest.mark.parametrize(
    "typed", ["¿Qué le dice un orco a un elfo?", "¿Cuál es el colmo", {"inicio": "cual es el"}]
)
def test_a_riddle_is_refused_with_what_to_try(typed):
    with pytest.raises(RefusalError, match="Entra un orco"):
        read_joke(KIND, typed)


@given(st.lists(st.sampled_from([*OPENING.split(), "3", "inicio:", "tema:", ":", '"', "…", "<"])))
def test_any_line_that_starts_as_a_secret_is_one_or_is_refused(words):
    try:
        _, is_secret = read_joke(KIND, " ".join(["secreto", "un", *words]))
    except RefusalError:
        return
    assert is_secret


async def test_a_joke_is_served_and_rated_like_a_drink(bot, platform, stage, query):
    stage.offer("bebida", JOKE)
    async with bot(platform):
        shown = await platform.ask(JOKE, inicio=OPENING)
        assert list(shown.buttons) == ["👍", "👎", "🔁", "⭐", "🚩"]
        await platform.press(shown, "👍")
    assert [(order.kind, order.prefix) for [order] in stage.batches] == [(JOKE, OPENING)]
    assert query("SELECT value FROM votes") == [(1,)]


async def test_a_joke_is_ranked_kept_exported_and_explained(bot, platform, stage):
    stage.offer("bebida", JOKE)
    async with bot(platform):
        for name in JOKE, "bebida":
            shown = await platform.ask(name)
            await platform.press(shown, "👍")
            await platform.press(shown, "⭐")
        found = [
            await platform.ask("mejores", tipo=JOKE),
            await platform.ask("coleccion", buscar="chistes"),
            await platform.ask("coleccion", azar=JOKE),
        ]
        assert all(KIND.emoji in each.text and "Brebaje 2" not in each.text for each in found)
        await platform.ask("exportar", formato="json")
        rows = json.loads((await take_file(platform))[1])
        assert [row["table"] for row in rows] == ["Bebidas", "Chistes"]
        assert (await platform.ask("ayuda")).text.count(f"/{JOKE} ") == 2


async def test_ready_jokes_are_comic_and_serve_inline_and_for_families(bot, telegram, stage):
    stage.offer(JOKE)
    stage.shelf_texts = 2
    async with bot(telegram):
        while not (results := (await telegram.search_inline("chistes"))["results"]):
            pass
        assert spanish.jokes.NOTE in results[0]["input_message_content"]["message_text"]
        await adjust(telegram, familiar="sí")
        assert not (await telegram.ask(JOKE, tema="ron")).buttons
        assert (await telegram.ask(JOKE)).buttons

        def refills():
            return {(o.house.family, o.tone) for batch in stage.batches for o in batch if o.tone}

        await until(lambda: len(refills()) > 1)
    assert refills() == {(False, Tone.COMIC), (True, Tone.COMIC)}
