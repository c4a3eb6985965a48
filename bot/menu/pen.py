"""Setting type with Pillow, which draws a line of text but breaks none."""

import re
import textwrap
from enum import StrEnum
from pathlib import Path

from PIL import ImageFont
from PIL.ImageDraw import ImageDraw
from PIL.ImageFont import FreeTypeFont

_FONTS = Path(__file__).parent / "fonts"
# An edited text may hold emoji or other scripts, which these fonts would print as boxes.
_UNPRINTABLE = re.compile("[^\\s -~\xa1-\u017f\u2013\u2014\u2018\u2019\u201c\u201d\u2022\u2026]")


class Face(StrEnum):
    ROMAN = "EBGaramond12-Regular.ttf"
    ITALIC = "EBGaramond08-Italic.ttf"
    CAPITALS = "EBGaramondSC08-Regular.ttf"

    def at(self, size: float) -> FreeTypeFont:
        return ImageFont.truetype(_FONTS / self, round(size))


def wrap(text: str, font: FreeTypeFont, width: float) -> list[str]:
    """At least one line, and none wider than `width`."""
    longest_word = max(int(width / font.getlength("W")), 1)
    lines = [""]
    for word in _UNPRINTABLE.sub("", text).split():
        pieces = [word] if font.getlength(word) <= width else textwrap.wrap(word, longest_word)
        for piece in pieces:
            longer = f"{lines[-1]} {piece}".lstrip()
            if font.getlength(longer) <= width:
                lines[-1] = longer
            else:
                lines.append(piece)
    return lines


def wrap_evenly(text: str, font: FreeTypeFont, width: float) -> list[str]:
    """As few lines as `wrap`, but of like length, so that a centred text ends in no stub."""
    lines = wrap(text, font, width)
    even = sum(map(font.getlength, lines)) / len(lines) + 3 * font.size
    narrower = wrap(text, font, min(even, width))
    return narrower if len(narrower) == len(lines) else lines


class Pen:
    """With no canvas it only measures."""

    def __init__(self, canvas: ImageDraw | None = None) -> None:
        self._canvas = canvas

    def write(
        self,
        lines: list[str],
        font: FreeTypeFont,
        corner: tuple[float, float],
        colour: str,
        align: str = "l",
        leading: float = 1.2,
    ) -> float:
        """`align` is l, m or r. Returns where the lines end."""
        x, y = corner
        for line in lines:
            if self._canvas:
                self._canvas.text((x, y + 0.85 * font.size), line, colour, font, f"{align}s")
            y += leading * font.size
        return y

    def rule(self, start: float, end: float, y: float, colour: str) -> None:
        if self._canvas:
            self._canvas.line((start, y, end, y), colour, width=2)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        if self._canvas:
            self._canvas.circle((x, y), radius, colour)
