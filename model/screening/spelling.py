"""Undoes the slips that hide a listed word: a lost space, a lost letter, two letters swapped."""

from collections.abc import Callable, Container, Iterator
from dataclasses import replace

from model.screening.tokens import Token

_LETTERS = "aeiosnrlcdtumpgbjvfhyzqñx"
_MAX_LENGTH = 30
# Shorter words turn up inside others by chance.
_MIN_GLUED = 4
# A word of its own, but far more often the start of another.
_PREFIX = "trans"


def respell(
    token: Token, text: str, listed: Container[str], is_ordinary: Callable[[str], bool]
) -> list[Token]:
    """The token, or what it was meant to be if it is no known word."""
    word = token.plain
    if not 1 < len(word) <= _MAX_LENGTH or is_ordinary(word):
        return [token]
    if any(reading in listed for reading in token.readings):
        return [token]
    # Names are often one slip away from a listed word: Cristina, Judas.
    for variant in () if text[token.start : token.end].istitle() else _one_slip_away(word):
        if variant in listed:
            return [replace(token, plain=variant)]
    for cut in range(1, len(word)):
        halves = word[:cut], word[cut:]
        if (
            halves[0] != _PREFIX
            and any(len(half) >= _MIN_GLUED and half in listed for half in halves)
            and all(half in listed or is_ordinary(half) for half in halves)
        ):
            return [replace(token, plain=half) for half in halves]
    return [token]


def _one_slip_away(word: str) -> Iterator[str]:
    """No new first, last or doubled letter: those mostly make another real word."""
    for at in range(1, len(word)):
        head, tail = word[:at], word[at:]
        yield head + tail[1:2] + tail[0] + tail[2:]
        yield from (head + letter + tail for letter in _LETTERS if letter not in head[-1] + tail[0])
