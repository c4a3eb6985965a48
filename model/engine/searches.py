"""The ways of choosing tokens: sampling, of which greedy is a case, and beam search."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np

from model.engine.gpt2 import Floats
from model.engine.network import Tokens, log_softmax
from model.orders import Decoding, Method


class Prompt(NamedTuple):
    tokens: Tokens
    quotation: Sequence[int] = ()
    """A player's strange word. The model chooses where it goes, but not how it is spelt."""


@dataclass(frozen=True)
class Rules:
    decoding: Decoding
    limit: int
    """The most tokens to write."""
    end: int
    quote: int
    """The marker after which a prompt's quotation must follow."""


class Search(ABC):
    """Writes on from some prompts. It has one row of the batch for each live sequence."""

    def __init__(self, prompts: Sequence[Prompt], rules: Rules, most_rows: int) -> None:
        self.prompts = prompts
        self.most_rows = most_rows
        self.rules = rules
        self.live: list[Tokens] = [[] for _ in prompts]
        self._quotations = [prompt.quotation for prompt in prompts]

    def advance(self, logits: Floats) -> list[int]:
        """Add a token to each sequence; return, for each still live, the row that it came from."""
        for row, tokens in enumerate(self.live):
            if (quoted := self._next_quoted(row)) is not None:
                logits[row] = -np.inf
                logits[row, quoted] = 0
            elif size := self.rules.decoding.no_repeat_ngram:
                logits[row, _would_repeat(tokens, size)] = -np.inf
        survivors = self._choose(logits)
        self.live = [tokens for _, tokens in survivors]
        self._quotations = [self._quotations[row] for row, _ in survivors]
        return [row for row, _ in survivors]

    @abstractmethod
    def results(self) -> list[Tokens]:
        """What was written after each prompt, with the end marker if it came in time."""

    @abstractmethod
    def _choose(self, logits: Floats) -> list[tuple[int, Tokens]]: ...

    def _next_quoted(self, row: int) -> int | None:
        quotation, tokens = self._quotations[row], self.live[row]
        if not quotation or self.rules.quote not in tokens:
            return None
        spelt = tokens[::-1].index(self.rules.quote)
        return quotation[spelt] if spelt < len(quotation) else None

    def _is_finished(self, tokens: Tokens) -> bool:
        return tokens[-1] == self.rules.end or len(tokens) >= self.rules.limit


class Sampler(Search):
    def __init__(self, prompts: Sequence[Prompt], rules: Rules, rng: Random) -> None:
        super().__init__(prompts, rules, most_rows=len(prompts))
        self._written = list(self.live)
        self._rng = rng
        decoding = rules.decoding
        self._top_k = 1 if decoding.method is Method.GREEDY else decoding.top_k
        self._temperature = decoding.temperature or 1

    def results(self) -> list[Tokens]:
        return self._written

    def _choose(self, logits: Floats) -> list[tuple[int, Tokens]]:
        for tokens, shortlist in zip(self.live, self._shortlists(logits), strict=True):
            tokens.append(self._draw(shortlist) if len(shortlist) > 1 else shortlist[0][1])
        return [item for item in enumerate(self.live) if not self._is_finished(item[1])]

    def _shortlists(self, logits: Floats) -> list[list[tuple[float, int]]]:
        """Each row's logits and tokens that may be drawn. They are few, so sorting is cheap."""
        rows, size = logits.shape
        if min_p := self.rules.decoding.min_p:
            floors = logits.max(1) + self._temperature * math.log(min_p)
        else:
            floors = np.partition(logits, -min(self._top_k or size, size))[:, -self._top_k :].min(1)
        indices = np.flatnonzero(logits >= floors[:, None])
        shortlists: list[list[tuple[float, int]]] = [[] for _ in range(rows)]
        for logit, index in zip(logits.take(indices).tolist(), indices.tolist(), strict=True):
            shortlists[index // size].append((logit, index % size))
        return shortlists

    def _draw(self, shortlist: list[tuple[float, int]]) -> int:
        ranked = sorted(shortlist, reverse=True)[: self._top_k or None]
        best = ranked[0][0]
        sums = list(accumulate(math.exp((logit - best) / self._temperature) for logit, _ in ranked))
        within_top_p = sums[bisect_left(sums, self.rules.decoding.top_p * sums[-1])]
        return ranked[bisect_left(sums, self._rng.random() * within_top_p)][1]


class BeamSearch(Search):
    """Finds the sequence with the best mean log probability, as `transformers` does by default."""

    def __init__(self, prompt: Prompt, rules: Rules) -> None:
        super().__init__([prompt], rules, most_rows=rules.decoding.beams)
        self._totals = [0.0]
        self._finished: list[tuple[float, Tokens]] = []

    def results(self) -> list[Tokens]:
        return [self._finished[0][1]]

    def _choose(self, logits: Floats) -> list[tuple[int, Tokens]]:
        beams = self.rules.decoding.beams
        totals = (log_softmax(logits) + np.array(self._totals)[:, None]).ravel()
        # Twice as many, since each beam may spend one of them on the end marker.
        indices = totals.argpartition(-2 * beams)[-2 * beams :]
        best = sorted(zip(totals[indices].tolist(), indices.tolist(), strict=True), reverse=True)
        survivors: list[tuple[int, Tokens]] = []
        self._totals = []
        for rank, (total, index) in enumerate(best):
            row, token = divmod(index, logits.shape[-1])
            tokens = [*self.live[row], token]
            if self._is_finished(tokens):
                self._finished += [(total / len(tokens), tokens)] if rank < beams else []
            elif len(survivors) < beams:
                survivors.append((row, tokens))
                self._totals.append(total)
        self._finished = sorted(self._finished, reverse=True)[:beams]
        if survivors and len(self._finished) == beams:
            best_live = self._totals[0] / len(survivors[0][1])
            return survivors if best_live > self._finished[-1][0] else []
        return survivors


def _would_repeat(tokens: Tokens, size: int) -> Tokens:
    """The tokens that would complete a run of `size` that is already written."""
    stem = tokens[len(tokens) - size + 1 :]
    starts = range(len(tokens) - size + 1)
    return [tokens[at + size - 1] for at in starts if tokens[at : at + size - 1] == stem]
