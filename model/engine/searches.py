"""The ways of choosing tokens: sampling, of which greedy is a case, and beam search."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from model.engine.gpt2 import Floats
from model.engine.network import Tokens, log_softmax
from model.engine.sampling import draw
from model.orders import Decoding, Method


class Prompt(NamedTuple):
    tokens: Tokens
    quotation: Sequence[int] = ()
    """A player's strange word. The model chooses where it goes, but not how it is spelt."""


class Trace(NamedTuple):
    """What the model read and what it wrote, before any cleaning."""

    prompt: Prompt
    written: Tokens


@dataclass(frozen=True)
class Rules:
    decoding: Decoding
    limit: int
    """The most tokens to write."""
    end: int
    quote: int
    """The marker after which a prompt's quotation must follow."""
    unknown: int | None = None
    """A word-level model's token for any word that it lacks, which is never chosen."""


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
        if self.rules.unknown is not None:
            logits[:, self.rules.unknown] = -np.inf
        for row, tokens in enumerate(self.live):
            if (quoted := next_quoted(self._quotations[row], tokens, self.rules.quote)) is not None:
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

    def _is_finished(self, tokens: Tokens) -> bool:
        return tokens[-1] == self.rules.end or len(tokens) >= self.rules.limit


class Sampler(Search):
    def __init__(self, prompts: Sequence[Prompt], rules: Rules, rng: Random) -> None:
        super().__init__(prompts, rules, most_rows=len(prompts))
        self._written = list(self.live)
        self._rng = rng
        decoding = rules.decoding
        top_k = 1 if decoding.method is Method.GREEDY else decoding.top_k
        self._settings = decoding.temperature or 1.0, top_k, decoding.top_p, decoding.min_p

    def results(self) -> list[Tokens]:
        return self._written

    def _choose(self, logits: Floats) -> list[tuple[int, Tokens]]:
        chances = np.array([self._rng.random() for _ in self.live], np.float32)
        drawn = draw(logits, chances, *self._settings).tolist()
        for tokens, token in zip(self.live, drawn, strict=True):
            tokens.append(token)
        return [item for item in enumerate(self.live) if not self._is_finished(item[1])]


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


def next_quoted(quotation: Sequence[int], tokens: Tokens, quote: int) -> int | None:
    """The token that must come next, if the quotation is being spelt."""
    if not quotation or quote not in tokens:
        return None
    spelt = tokens[::-1].index(quote)
    return quotation[spelt] if spelt < len(quotation) else None


def _would_repeat(tokens: Tokens, size: int) -> Tokens:
    """The tokens that would complete a run of `size` that is already written."""
    stem = tokens[len(tokens) - size + 1 :]
    starts = range(len(tokens) - size + 1)
    return [tokens[at + size - 1] for at in starts if tokens[at : at + size - 1] == stem]
