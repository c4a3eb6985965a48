"""How like a line is to each of the written ones, in wording and in meaning."""

from collections import defaultdict
from collections.abc import Sequence
from math import hypot, log

import numpy as np

from model.innkeeper.packing import Array
from model.words import ngrams

# Both chosen by cross-validation.
_WORDING_SHARE = 0.25
_SHARPNESS = 2


class Wordings:
    """TF-IDF of words and pairs of words."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._count = len(lines)
        self._users: dict[str, list[int]] = defaultdict(list)
        for at, line in enumerate(lines):
            for term in _terms(line):
                self._users[term].append(at)
        self._lengths = np.array([self._length(line) for line in lines], np.float32)

    def cosines(self, line: str) -> Array:
        shared = np.zeros(self._count, np.float32)
        for term in _terms(line):
            shared[self._users.get(term, [])] += self._rarity(term) ** 2
        return shared / self._lengths / self._length(line)

    def _length(self, line: str) -> float:
        return hypot(*map(self._rarity, _terms(line)))

    def _rarity(self, term: str) -> float:
        return log((self._count + 1) / (len(self._users.get(term, ())) or 1))


def directions(vectors: Array, centre: Array) -> Array:
    """Without what all lines have in common, and of length 1."""
    centred = vectors - centre
    unit: Array = centred / np.linalg.norm(centred, axis=-1, keepdims=True)
    return unit


def closeness(cosines: Array) -> Array:
    """A Gaussian kernel on directions."""
    return np.exp(_SHARPNESS * (cosines - 1))


def blend(wording: Array, meaning: Array) -> Array:
    return _WORDING_SHARE * wording + (1 - _WORDING_SHARE) * meaning


def _terms(line: str) -> set[str]:
    said = line.split()
    return {*said, *ngrams(["^", *said, "$"], 2)}
