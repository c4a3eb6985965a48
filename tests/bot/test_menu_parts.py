"""A menu's orders, prices and printed page, apart from any chat."""

import io
from dataclasses import replace
from itertools import count, pairwise
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.menu.composing import Brief, Composer
from bot.menu.lines import COURSES, PLACE, SPECIAL, Course, Level, Line, Menu
from bot.menu.pen import Face, wrap_evenly
from bot.menu.prices import Coin, draw_price, in_coins
from bot.menu.printing import BOTTOM, MARGIN, TOP, WIDTH, print_menu
from model.orders import Avoid, Text, Tone

EVERY_LINE = range(len(COURSES))


class Cook:
    """Like the model, it takes a theme that is a dish for the base, whatever it was to avoid."""

    def __init__(self, ideas=None):
        self.orders = []
        self.serial = count()
        self.ideas = ideas or (f"idea {number}" for number in count())

    async def write(self, order):
        self.orders.append(order)
        return [self.text(order, next(self.serial)) for _ in range(order.count)]

    def text(self, order, number):
        is_soup = order.kind == "comida" and "sopa" in order.themes
        return Text(
            kind=order.kind,
            name=f"Nombre {number}",
            text=" ".join(order.themes),
            tone=order.tone,
            model="cook",
            plan={},
            decoding=order.decoding,
            idea=next(self.ideas),
            base=order.base or ("sopa" if is_soup else f"base {number}"),
        )


async def compose(cook, *themes):
    brief = Brief(Level.COMMON, Tone.COMIC, themes)
    composer = Composer(brief, lambda words: [(word,) for word in words], cook.write, Random(0))
    return await composer.compose(EVERY_LINE, Avoid())


async def test_half_the_lines_name_one_theme_each_and_the_rest_keep_to_its_topic():
    cook = Cook()
    lines = await compose(cook, "pirata", "luna")
    assert sorted(text.text for text in lines.values()) == [""] * 4 + ["luna"] * 2 + ["pirata"] * 2
    assert {order.hints for order in cook.orders if not order.themes} == {("pirata", "luna")}
    assert {order.tone for order in cook.orders} == {Tone.COMIC}
    assert [lines[at].kind for at in EVERY_LINE] == ["lugar"] + ["bebida"] * 3 + ["comida"] * 4
    assert lines[SPECIAL].base in cook.orders[-1].avoid.bases


async def test_a_theme_may_say_what_the_place_is():
    lines = await compose(Cook(), "Meson", "pirata")
    assert (lines[PLACE].base, lines[PLACE].text) == ("mesón", "pirata")
    assert {text.text for text in lines.values()} == {"", "pirata"}


async def test_no_base_or_idea_is_served_twice():
    cook = Cook(iter(["mar"] * 3 + [f"idea {number}" for number in range(20)]))
    lines = await compose(cook, "sopa")
    assert len({t.idea for t in lines.values()}) == len({t.base for t in lines.values()}) == 8


async def test_a_line_that_only_repeats_is_left_out():
    lines = await compose(Cook(iter(["mar"] * 30)))
    assert list(lines) == [PLACE]


async def test_no_name_echoes_another():
    names = iter(["Marea Adentro", "La Marea por Dentro", *(f"Nombre {n}" for n in range(7))])

    class Echoing(Cook):
        def text(self, order, number):
            return super().text(order, number).model_copy(update={"name": next(names)})

    served = [text.name for text in (await compose(Echoing())).values()]
    assert (len(served), sum("Marea" in name for name in served)) == (8, 1)


def test_level_and_tone_are_chosen_to_suit_each_other():
    assert Brief.settle(None, Tone.ELEGANT, (), Random(0)).level is Level.LAVISH
    assert Brief.settle(Level.LAVISH, None, (), Random(0)).tone is Tone.ELEGANT
    tones = {Brief.settle(None, None, (), Random(seed)).tone for seed in range(50)}
    assert Tone.SINISTER not in tones


def test_prices_suit_the_level_and_the_item():
    def usual(family, course=Course.DISH, level=Level.COMMON):
        return mean(draw_price(family, course, level, Random(seed)) for seed in range(20))

    by_level = [usual("cerveza", level=level) for level in Level]
    by_item = [usual("pan"), usual("guiso"), usual("asado"), usual("guiso", Course.SPECIAL)]
    assert all(less < more for rising in (by_level, by_item) for less, more in pairwise(rising))
    assert [in_coins(price) for price in (1, 14, 27, 480)] == [
        (1, Coin.COPPER),
        (14, Coin.COPPER),
        (3, Coin.SILVER),
        (5, Coin.GOLD),
    ]


@settings(max_examples=40)
@given(st.lists(st.text("aWñ¿", min_size=1, max_size=50), max_size=12).map(" ".join))
def test_wrapping_keeps_every_letter_within_the_width(text):
    font = Face.ROMAN.at(30)
    lines = wrap_evenly(f"{text} 🍺", font, 400)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(font.getlength, lines)) <= 400


@pytest.mark.parametrize(
    "line", [Line("bebida", "Ñu", "Sí.", 3), Line("bebida", "W" * 60, "Wá " * 133, 480)]
)
def test_the_print_fills_the_page_and_keeps_within_the_frame(line):
    lines = dict.fromkeys(EVERY_LINE, line) | {SPECIAL: replace(line, price=27)}
    page = Image.open(io.BytesIO(print_menu(Menu(Level.COMMON, Tone.RUSTIC, lines))))
    inside = (100, TOP - 20, WIDTH - 100, BOTTOM + 30)
    left, _, right, bottom = page.convert("L").crop(inside).point(lambda v: v < 128).getbbox()
    assert MARGIN - 5 <= 100 + left < 100 + right <= WIDTH - MARGIN + 5
    assert BOTTOM * 0.7 < TOP - 20 + bottom <= BOTTOM + 10
