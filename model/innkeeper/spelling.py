"""Reads words as players type them: no accents, chat shorthand, and slips."""

import re
from collections.abc import Iterable, Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA

from model.words import fold, words

# Spellings that sound alike, in the order in which they must be replaced.
_SOUNDS = (
    ("c(?=[ei])|z", "s"),
    ("qu|c(?!h)", "k"),
    ("g(?=[ei])", "j"),
    ("(?<!c)h", ""),
    ("v", "b"),
    ("ll", "y"),
    ("ñ", "n"),
    (r"(.)\1+", r"\1"),
)
# A shorter word is one slip away from too many others.
_MIN_MENDED = 4
# Which number it is makes no difference to him, and the written lines spell theirs out.
_ANY_NUMBER = "cinco"


def sound(word: str) -> str:
    """The same for "cerveza", "serbesa" and "CERVEZAAA"."""
    word = fold(word)
    for spelling, heard in _SOUNDS:
        word = re.sub(spelling, heard, word)
    return word


class Speller:
    def __init__(self, known: Iterable[str], shorthand: Mapping[str, str]) -> None:
        """Where a typed word could be several, it is the earliest of `known`."""
        self._shorthand = shorthand
        self._folded: dict[str, str] = {}
        self._heard: dict[str, str] = {}
        for word in known:
            self._folded.setdefault(fold(word), word)
            self._heard.setdefault(sound(word), word)
        self._sounds = list(self._heard)

    def mend(self, line: str) -> str:
        """Only the words, in lower case. Typed with or without accents, they come out the same."""
        spelt_out = " ".join(self._shorthand.get(word, word) for word in words(fold(line)))
        return " ".join(map(self._mend_word, fold(spelt_out).split()))

    def _mend_word(self, word: str) -> str:
        if word.isdecimal():
            return _ANY_NUMBER
        if known := self._folded.get(word) or self._heard.get(sound(word)):
            return known
        if len(word) < _MIN_MENDED:
            return word
        near = process.extractOne(sound(word), self._sounds, scorer=OSA.distance, score_cutoff=1)
        return self._heard[near[0]] if near else word
