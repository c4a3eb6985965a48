"""Scores candidates: a linear head on what the network makes of each part of a text."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from tokenizers import Tokenizer
from torch import Tensor

from model.network import Network
from model.plan import NAME, Example, completion, prompt
from model.usage import Usage
from model.words import sentences, words

_BATCH = 64


class Critic:
    def __init__(self, network: Network, tokenizer: Tokenizer, usage: Usage) -> None:
        self._network = network
        self._tokenizer = tokenizer
        self._usage = usage

    @torch.inference_mode()
    def features(self, examples: Sequence[Example]) -> Tensor:
        """One row an example: measures of doubt, then the mean hidden state of each part."""
        rows: list[Tensor] = []
        for start in range(0, len(examples), _BATCH):
            batch = examples[start : start + _BATCH]
            parts = [self._encode(example) for example in batch]
            hidden, _ = self._network.start([[t for part in item for t in part] for item in parts])
            rows += map(self._describe, batch, parts, hidden)
        return torch.stack(rows).cpu()

    def _encode(self, example: Example) -> list[list[int]]:
        """The tokens of the prompt, the body, the closing sentence and the name."""
        written = completion(replace(example, text=example.text.replace("<", " ")))
        text, _, name = written.partition(NAME)
        *body, closing = sentences(text)
        parts = (prompt(example.fields), " " + " ".join(body), f" {closing}{NAME}", name)
        return [self._tokenizer.encode(part).ids for part in parts]

    def _describe(self, example: Example, parts: list[list[int]], hidden: Tensor) -> Tensor:
        sizes = [len(part) for part in parts[1:]]
        tokens = torch.tensor([token for part in parts[1:] for token in part], device=hidden.device)
        expected = self._network.log_probabilities(hidden[-len(tokens) - 1 : -1])
        chosen = expected.gather(1, tokens[:, None])[:, 0]
        # Likelihood alone would punish every open choice. Regret, the distance from the likeliest
        # token, is large only where the model knew better.
        regret = expected.amax(1) - chosen
        by_part = torch.stack([-chosen, regret], 1).split_with_sizes(sizes)
        doubts = [summary for part in by_part for summary in (part.mean(0), part.amax(0))]
        cue = words(example.fields.get("idea", "").partition(":")[0])
        counts = [
            self._usage.count_unseen(example, size=2),
            self._usage.count_unseen(example, size=3),
            len(set(cue) - set(words(example.text))),
        ]
        meanings = [part.mean(0) for part in hidden[-len(tokens) :].split_with_sizes(sizes)]
        return torch.cat([*doubts, hidden.new_tensor(counts).log1p(), *meanings])
