"""Scores candidates: a linear head on what the network makes of each part of a text."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from tokenizers import Tokenizer

from model.engine.gpt2 import Floats
from model.engine.network import Network, States, Tokens, read
from model.engine.sharing import in_batches
from model.plan import NAME, Example, completion, idea_cue, prompt
from model.usage import Usage
from model.words import sentences, words

# A whole text has so many logits that it takes the room of this many rows in decoding.
_ROWS_PER_TEXT = 8


def chance(score: float) -> float:
    """That a text is table-ready, from the critic's log odds."""
    return (1 + math.tanh(score / 2)) / 2


class Critic:
    def __init__(self, network: Network, tokenizer: Tokenizer, usage: Usage) -> None:
        self._network = network
        self._tokenizer = tokenizer
        self._usage = usage

    def features(self, examples: Sequence[Example]) -> Floats:
        """One row an example: measures of doubt, then the mean hidden state of each part."""
        rows = len(examples) * _ROWS_PER_TEXT
        batches = in_batches(self._network, self._read, examples, rows)
        return np.array([row for batch in batches for row in batch], np.float32)

    def _read(self, examples: Sequence[Example]) -> list[Floats]:
        parts = [self._encode(example) for example in examples]
        sequences = [[token for part in item for token in part] for item in parts]
        # The prompt's last token too, since it predicts the text's first.
        last = [sum(map(len, item[1:])) + 1 for item in parts]
        return list(map(self._describe, examples, parts, read(self._network, sequences, last)))

    def _encode(self, example: Example) -> list[Tokens]:
        """The tokens of the prompt, the body, the closing sentence and the name."""
        written = completion(replace(example, text=example.text.replace("<", " ")))
        text, _, name = written.partition(NAME)
        *body, closing = sentences(text)
        parts = (prompt(example.fields), " " + " ".join(body), f" {closing}{NAME}", name)
        return [self._tokenizer.encode(part).ids for part in parts]

    def _describe(self, example: Example, parts: list[Tokens], states: States) -> Floats:
        tokens = [token for part in parts[1:] for token in part]
        cuts = np.cumsum([len(part) for part in parts[1:-1]])
        logits = states.logits[:-1]
        logits -= logits.max(1, keepdims=True)
        # Surprise alone would punish every open choice. Regret, the distance from the likeliest
        # token, is large only where the model knew better.
        regret = -logits[range(len(tokens)), tokens]
        surprise = regret + np.log(np.exp(logits, out=logits).sum(1))
        by_part = np.split(np.stack([surprise, regret], 1), cuts)
        doubts = [summary for part in by_part for summary in (part.mean(0), part.max(0))]
        cue = words(idea_cue(example.fields))
        counts = [
            self._usage.count_unseen(example, size=2),
            self._usage.count_unseen(example, size=3),
            len(set(cue) - set(words(example.text))),
        ]
        meanings = [part.mean(0) for part in np.split(states.hidden[1:], cuts)]
        return np.concatenate([*doubts, np.log1p(counts), *meanings])
