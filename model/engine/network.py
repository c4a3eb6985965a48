"""What a device must provide, and the batch of growing sequences that is built on it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol

import numpy as np

from model.engine.gpt2 import Floats, Indices

Tokens = list[int]


class States(NamedTuple):
    """One row for each token that was asked about."""

    hidden: Floats
    logits: Floats


class Cache(Protocol):
    """The keys and values of a batch."""

    def extend(self, tokens: Indices, positions: Indices, wanted: Indices) -> States:
        """Read tokens into the first rows: whole sequences from position 0, or one token each.

        `wanted` indexes the flattened tokens. Raises MemoryError if the device is full.
        """

    def copy_row(self, source: int, target: int) -> None: ...


class Network(Protocol):
    device: str
    threads: int
    """How many batches can run at once."""
    best_rows: int
    """Batches of more rows than this are no faster."""

    def open(self, rows: int, length: int) -> Cache:
        """A new cache. With one thread, it may take over the memory of an earlier one."""


class Batch:
    """Sequences that grow by a token at a time, and may end or branch."""

    def __init__(
        self, network: Network, prompts: Sequence[Tokens], rows: int, room: int, last: Sequence[int]
    ) -> None:
        """Read the prompts, and keep the `states` of so many of each one's last tokens."""
        self._lengths = [len(prompt) for prompt in prompts]
        # Which row of the cache holds each sequence, so that only a few rows ever have to move.
        self._homes = list(range(len(prompts)))
        longest = max(self._lengths)
        self._cache = network.open(rows, longest + room)
        # Padding goes on the right, where causal attention hides it until it is overwritten.
        tokens = np.array([prompt + [0] * (longest - len(prompt)) for prompt in prompts])
        wanted = [
            row * longest + position
            for row, (length, count) in enumerate(zip(self._lengths, last, strict=True))
            for position in range(length - count, length)
        ]
        self.states = self._cache.extend(tokens, np.indices(tokens.shape)[1], np.array(wanted))

    def grow(self, parents: Sequence[int], tokens: Tokens) -> None:
        """Replace the sequences with those that add each token to its parent."""
        if parents != list(range(len(self._homes))):
            self._rehouse(parents)
        latest = np.empty((2, len(tokens), 1), np.int64)
        latest[:, self._homes, 0] = tokens, self._lengths
        self.states = self._cache.extend(latest[0], latest[1], np.array(self._homes))
        self._lengths = [length + 1 for length in self._lengths]

    def _rehouse(self, parents: Sequence[int]) -> None:
        inherited = [self._homes[parent] for parent in parents]
        self._lengths = [self._lengths[parent] for parent in parents]
        vacant = [home for home in range(len(parents)) if home not in inherited]
        self._homes = []
        for home in inherited:
            can_stay = home < len(parents) and home not in self._homes
            self._homes.append(home if can_stay else vacant.pop())
            if not can_stay:
                self._cache.copy_row(home, self._homes[-1])


def read(network: Network, sequences: Sequence[Tokens], last: Sequence[int]) -> list[States]:
    """For each sequence, the states of so many of its last tokens."""
    hidden, logits = Batch(network, sequences, len(sequences), 0, last).states
    spans = (slice(end - count, end) for end, count in zip(accumulate(last), last, strict=True))
    return [States(hidden[span], logits[span]) for span in spans]


def log_softmax(logits: Floats) -> Floats:
    shifted: Floats = logits - logits.max(-1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(-1, keepdims=True))
    return shifted
