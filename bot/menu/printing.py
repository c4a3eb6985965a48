"""A menu as an A4 picture to hand to the players. Slow enough to need a thread."""

import io
from bisect import bisect_left
from dataclasses import dataclass
from itertools import zip_longest

from PIL import ImageDraw

from bot.menu.lines import PLACE, SPECIAL, Course, Line, Menu
from bot.menu.ornaments import blank_sheet
from bot.menu.pen import Face, Pen, wrap, wrap_evenly
from bot.menu.prices import Coin, in_coins
from bot.spanish import menu as spanish
from model.orders import Tone

# Lengths are in pixels.
DPI = 200
WIDTH, HEIGHT = 1654, 2339
MARGIN, GUTTER = 160, 84
MIDDLE, MEASURE = WIDTH / 2, WIDTH - 2 * MARGIN
TOP, BOTTOM = 275, HEIGHT - 195
TYPE_SIZES = range(40, 17, -1)
TITLE_SIZES = range(140, 83, -8)

INK, FAINT_INK = "#241810", "#86704f"
ACCENTS = {
    Tone.RUSTIC: "#7a2c12",
    Tone.ELEGANT: "#1f3a5f",
    Tone.MAGICAL: "#4a2872",
    Tone.SINISTER: "#650d18",
    Tone.COMIC: "#27532d",
}
METALS = {Coin.COPPER: "#c4733c", Coin.SILVER: "#c3c7cc", Coin.GOLD: "#e6b633"}


def print_menu(menu: Menu) -> bytes:
    """A PNG file, set in the largest type that fits."""

    def end(size: int, air: float = 0) -> float:
        return _Page(menu, Pen(), size, air).set()

    size = TYPE_SIZES[bisect_left(TYPE_SIZES[:-1], True, key=lambda size: end(size) <= BOTTOM)]
    tight = end(size)
    air = min((BOTTOM - tight) / (end(size, air=1) - tight), 2 * size)
    sheet = blank_sheet((WIDTH, HEIGHT), ACCENTS[menu.tone])
    pen = Pen(ImageDraw.Draw(sheet))
    _Page(menu, pen, size, air).set()
    pen.write([spanish.EXCHANGE], Face.ITALIC.at(27), (MIDDLE, HEIGHT - 155), FAINT_INK, "m")
    file = io.BytesIO()
    sheet.save(file, "PNG", dpi=(DPI, DPI))
    return file.getvalue()


@dataclass(frozen=True)
class _Page:
    """Each method sets something from `y` downwards, and returns where it ends."""

    menu: Menu
    pen: Pen
    size: int
    air: float
    """Added to the gaps, so that short texts fill the page too."""

    @property
    def _accent(self) -> str:
        return ACCENTS[self.menu.tone]

    def set(self) -> float:
        y = self._sign(TOP + self.air / 2)
        y = self._columns(y + 1.2 * self.size + self.air)
        special = self.menu.lines.get(SPECIAL)
        return self._special(special, y + self.size + self.air) if special else y

    def _sign(self, y: float) -> float:
        place = self.menu.lines.get(PLACE)
        name = spanish.name_of(self.menu.lines)
        # A long name takes more lines rather than grow small.
        fonts = [Face.CAPITALS.at(size) for size in TITLE_SIZES]
        font = next((font for font in fonts if font.getlength(name) <= MEASURE), fonts[-1])
        lines = wrap_evenly(name, font, MEASURE)
        y = self.pen.write(lines, font, (MIDDLE, y), self._accent, "m", leading=1.05)
        if not place:
            return y
        font = Face.ITALIC.at(self.size)
        lines = wrap_evenly(place.text, font, MEASURE - GUTTER)
        return self.pen.write(lines, font, (MIDDLE, y + self.size / 2), INK, "m", leading=1.3)

    def _columns(self, y: float) -> float:
        width = (MEASURE - GUTTER) / 2
        lefts = {Course.DRINK: MARGIN, Course.DISH: MIDDLE + GUTTER / 2}
        y = max(self._heading(course, left, y, width) for course, left in lefts.items())
        # Row by row, so that the names of both columns stay level.
        for row in zip_longest(*(self.menu.course(course).values() for course in lefts)):
            y += 0.85 * self.size + self.air / 2
            placed = zip(row, lefts.values(), strict=True)
            y = max(self._item(line, left, y, width) for line, left in placed if line)
        return y

    def _heading(self, course: Course, left: float, y: float, width: float) -> float:
        title, font = spanish.COURSES[course], Face.CAPITALS.at(1.45 * self.size)
        middle, level = left + width / 2, y + 0.62 * font.size
        reach = font.getlength(title) / 2 + 0.4 * self.size
        for side, leaf, align in ((-1, "☙", "r"), (1, "❧", "l")):
            corner = (middle + side * reach, y + 0.08 * font.size)
            self.pen.write([leaf], Face.ROMAN.at(1.15 * self.size), corner, self._accent, align)
            inner, outer = middle + side * (reach + 1.5 * self.size), middle + side * width / 2
            self.pen.rule(inner, outer, level, self._accent)
        return self.pen.write([title], font, (middle, y), self._accent, "m")

    def _item(self, line: Line, left: float, y: float, width: float) -> float:
        font = Face.CAPITALS.at(1.05 * self.size)
        price_at = left + width - self._price_width(line)
        names = wrap(line.name, font, price_at - left - self.size / 2)
        y = self.pen.write(names, font, (left, y), self._accent, leading=1.1)
        last_line = y - 1.1 * font.size
        self._price(line, price_at, last_line + 0.2 * self.size)
        name_end = left + font.getlength(names[-1])
        for x in range(round(price_at) - 16, round(name_end) + 10, -13):
            self.pen.disc(x, last_line + 0.82 * font.size, 1.5, FAINT_INK)
        font = Face.ROMAN.at(self.size)
        return self.pen.write(wrap(line.text, font, width), font, (left, y + 6), INK, leading=1.15)

    def _special(self, line: Line, y: float) -> float:
        y = self._heading(Course.SPECIAL, MARGIN, y, MEASURE) + 0.3 * self.size + self.air / 3
        font = Face.CAPITALS.at(1.3 * self.size)
        names = wrap_evenly(line.name, font, MEASURE)
        y = self.pen.write(names, font, (MIDDLE, y), self._accent, "m")
        font = Face.ROMAN.at(self.size)
        lines = wrap_evenly(line.text, font, MEASURE - 2 * GUTTER)
        y = self.pen.write(lines, font, (MIDDLE, y + 6), INK, "m", leading=1.15)
        return self._price(line, MIDDLE - self._price_width(line) / 2, y + 0.35 * self.size)

    def _price_width(self, line: Line) -> float:
        return Face.ITALIC.at(0.82 * self.size).getlength(spanish.price(line.price)) + self.size

    def _price(self, line: Line, left: float, y: float) -> float:
        """The words, and then the coin."""
        _, coin = in_coins(line.price)
        x, level = left + self._price_width(line) - 0.34 * self.size, y + 0.48 * self.size
        for radius, colour in ((0.34, INK), (0.3, METALS[coin]), (0.2, INK), (0.17, METALS[coin])):
            self.pen.disc(x, level, radius * self.size, colour)
        font = Face.ITALIC.at(0.82 * self.size)
        return self.pen.write([spanish.price(line.price)], font, (left, y), INK)
