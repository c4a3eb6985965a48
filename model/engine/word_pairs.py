"""Shannon's generators (1948): each word is drawn by how often it follows the one before."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file

from model.bundle import WEIGHTS
from model.engine.gpt2 import Floats, Indices
from model.engine.network import States

# Taken from each pair's count and shared out by frequency, so that no pair is impossible.
_DISCOUNT = 0.75
# Added to each symbol's count, to the same end.
_FLOOR = 0.01


@dataclass(frozen=True)
class Pairs:
    """With no pairs, symbols are drawn by their frequencies alone."""

    frequencies: Floats
    firsts: Indices
    """In order."""
    seconds: Indices
    counts: Floats

    @classmethod
    def count(cls, sequences: Iterable[Sequence[int]], symbols: int, order: int = 2) -> Self:
        """Each sequence's first symbol is given. An `order` of 1 keeps no pairs."""
        seen = Counter(pair for sequence in sequences for pair in pairwise(sequence))
        firsts, seconds, counts = np.array(sorted((*pair, n) for pair, n in seen.items())).T.copy()
        totals = np.bincount(seconds, counts, symbols) + _FLOOR
        kept = slice(None if order == 2 else 0)
        frequencies = (totals / totals.sum()).astype(np.float32)
        return cls(frequencies, firsts[kept], seconds[kept], counts[kept].astype(np.float32))

    def chances_after(self, first: int) -> Floats:
        span = slice(*self.firsts.searchsorted([first, first + 1]))
        counts = self.counts[span]
        if not counts.size:
            return self.frequencies
        chances: Floats = self.frequencies * (_DISCOUNT * counts.size)
        chances[self.seconds[span]] += counts - _DISCOUNT
        chances /= counts.sum()
        return chances


class PairsNetwork:
    """It remembers nothing but the last token, so it is its own cache."""

    device = "cpu"
    threads = 1
    best_rows = 64

    def __init__(self, bundle: Path) -> None:
        self._pairs = Pairs(**load_file(bundle / WEIGHTS))

    def open(self, rows: int, length: int) -> Self:
        return self

    def extend(self, tokens: Indices, positions: Indices, wanted: Indices) -> States:
        chances = [self._pairs.chances_after(token) for token in tokens.ravel()[wanted]]
        return States(np.zeros((len(wanted), 1), np.float32), np.log(chances))

    def copy_row(self, source: int, target: int) -> None:
        pass
