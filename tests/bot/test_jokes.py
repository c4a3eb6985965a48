"""/chiste: how it is read, and how it is served."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import spanish
from bot.commands.jokes import read_joke
from bot.errors import RefusalError
from model.orders import JOKE, Order

KIND = next(kind for kind in spanish.orders.KINDS if kind.name == JOKE)
OPENING = "Entra un orco en una taberna"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", {}),
        ("cuéntame dos chistes malos de enanos", {"count": 2, "themes": ["enanos"]}),
        ("un elfo elegante", {"themes": ["elfo", "elegante"]}),
        ("3 dragón", {"count": 3, "themes": ["dragón"]}),
        (OPENING, {"prefix": OPENING}),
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
