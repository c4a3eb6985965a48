"""Splits notes into sentences, each of which still says who spoke it."""

import re
import textwrap
from collections.abc import Iterator
from functools import cache

from yasbd import BoundaryDetector

from model.recap.layout import read_lines

# Past this many characters it is text with no punctuation, which has to be broken somewhere.
LONGEST = 1000
# The library's time can grow with the square of what it is given.
_WINDOW = 2 * LONGEST
_POSSIBLE_BREAK = re.compile(r"[.!?…]\S{0,3} ")
_HURRIED_START = re.compile(r"(?:(?<=[^\W\d]{2}\. )|(?<=\d\. ))[a-záéíóúñ]")
_LETTER = re.compile(r"[^\W\d_]")


def split_sentences(notes: str, longest: int = LONGEST) -> list[str]:
    """None is over `longest` characters, and an ellipsis marks where one had to be broken."""
    return [
        label + piece
        for line in read_lines(notes)
        for label in [f"{line.speaker}: " if line.speaker else ""]
        for sentence in _split(line.text)
        for piece in _break_up(sentence, longest - len(label))
        if _LETTER.search(piece)
    ]


def _split(line: str) -> Iterator[str]:
    # The library looks for a capital, so it is shown one wherever a hurried writer left it out.
    shown = _HURRIED_START.sub(lambda letter: letter[0].upper(), line)
    start = seen = 0
    while seen < len(line):
        window = shown[seen : seen + _WINDOW]
        ends = _detector().detect(window) if _POSSIBLE_BREAK.search(window) else ()
        cuts = [seen + end for end in ends if end < len(window.rstrip())]
        for cut in cuts:
            yield line[start:cut].strip()
            start = cut
        seen = start if cuts and seen + _WINDOW < len(line) else seen + _WINDOW
    yield line[start:].strip()


def _break_up(sentence: str, longest: int) -> list[str]:
    if len(sentence) <= longest:
        return [sentence]
    pieces = textwrap.wrap(sentence, longest - len("……"), break_on_hyphens=False)
    return "…\n…".join(pieces).split("\n")


@cache
def _detector() -> BoundaryDetector:
    return BoundaryDetector(lang="es")
