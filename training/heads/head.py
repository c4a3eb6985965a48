"""One decoder with three new tokens and a linear head, and the loss that fine-tunes both."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from model.engine.network import Tokens
from model.loading import load_tokenizer
from model.plan import NAME, START, TEXT
from training.heads.task import Options, Reading
from training.pretrained import load_bundled

LANGUAGE_WEIGHT = 0.5

EncodedOptions = list[list[Tokens]]


class Lesson(NamedTuple):
    options: EncodedOptions
    answer: int
    predicted: int = 1

    @property
    def length(self) -> int:
        return max(map(len, chain(*self.options)))


class Head(nn.Module):
    def __init__(self, bundle: Path) -> None:
        super().__init__()
        self._tokenizer = load_tokenizer(bundle)
        self.decoder = load_bundled(bundle)
        # Beyond the tokenizer's ids, so that no text can spell them. Each starts as a like marker.
        size = self.decoder.config.vocab_size
        self._start, self._delimiter, self._extract = range(size, size + 3)
        embeddings = self.decoder.resize_token_embeddings(size + 3, mean_resizing=False).weight.data
        embeddings[size:] = embeddings[self._tokenizer.encode(START + TEXT + NAME).ids]
        self.linear = nn.Linear(self.decoder.config.n_embd, 1)

    def encode(self, options: Options) -> EncodedOptions:
        return [list(map(self._sequence, readings)) for readings in options]

    def forward(self, batch: Sequence[Lesson]) -> Tensor:
        """The loss of the answers, and of the decoder as a language model of what it read."""
        tokens, hidden, scores = self._read([lesson.options for lesson in batch])
        answers = torch.tensor([lesson.answer for lesson in batch], device=scores.device)
        is_followed = tokens[:, 1:] >= 0
        logits = self.decoder.lm_head(hidden[:, :-1][is_followed])
        language = cross_entropy(logits, tokens[:, 1:][is_followed])
        return (cross_entropy(scores, answers) + LANGUAGE_WEIGHT * language) * len(batch)

    @torch.no_grad()
    def choose(self, options: Options) -> int:
        *_, scores = self._read([self.encode(options)])
        return int(scores.argmax())

    def _sequence(self, reading: Reading) -> Tokens:
        """Each text keeps at most an even share of the context."""
        room = (self.decoder.config.n_positions - 1) // len(reading) - 1
        tokens = [self._start]
        for text in reading:
            tokens += [*self._tokenizer.encode(f" {text}".lower()).ids[:room], self._delimiter]
        return [*tokens[:-1], self._extract]

    def _read(self, questions: Sequence[EncodedOptions]) -> tuple[Tensor, Tensor, Tensor]:
        """Every sequence, padded with -1; its hidden states; and a row of scores a question."""
        options = list(chain(*questions))
        sequences = list(map(torch.tensor, chain(*options)))
        tokens = pad_sequence(sequences, batch_first=True, padding_value=-1).to(self.decoder.device)
        hidden = self.decoder.transformer(tokens.clamp(min=0), use_cache=False).last_hidden_state
        by_option = self.linear(hidden[tokens == self._extract]).split(list(map(len, options)))
        scores = torch.stack([readings.sum() for readings in by_option])
        return tokens, hidden, scores.view(len(questions), -1)
