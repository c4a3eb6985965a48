"""An LSTM encoder-decoder over words."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from model.engine.network import Tokens
from model.engine.searches import Search

EMBEDDING = 200
UNITS = 256
_DROPOUT = 0.3
_PADDING = -1

State = tuple[Tensor, Tensor]


class Exchange(NamedTuple):
    """Both sides have their start and end markers."""

    line: Tokens
    answer: Tokens

    @property
    def length(self) -> int:
        """The same for all: sorted by length, a batch would repeat a handful of answers."""
        return 0

    @property
    def predicted(self) -> int:
        return len(self.answer) - 1


class EncoderDecoder(nn.Module):
    def __init__(self, line_words: int, answer_words: int) -> None:
        super().__init__()
        self.line_embedding = nn.Embedding(line_words, EMBEDDING)
        self.encoder = nn.LSTM(EMBEDDING, UNITS, batch_first=True)
        # Leaves only what tells lines apart. What they share would grow and saturate the decoder.
        self.norm = nn.BatchNorm1d(UNITS, affine=False)
        self.reminder = nn.Linear(UNITS, EMBEDDING)
        self.answer_embedding = nn.Embedding(answer_words, EMBEDDING)
        self.decoder = nn.LSTM(EMBEDDING, UNITS, batch_first=True)
        self.output = nn.Linear(UNITS, answer_words)
        self.bag = nn.Linear(UNITS, answer_words)
        self.dropout = nn.Dropout(_DROPOUT)
        # Most words of a line are met once or twice, too seldom to outgrow a large random start.
        nn.init.normal_(self.line_embedding.weight, std=0.1)

    def forward(self, batch: Sequence[Exchange]) -> Tensor:
        """The summed loss of the answers."""
        answers = self._pad([exchange.answer for exchange in batch])
        gist = self._encode([exchange.line for exchange in batch])
        hidden, _ = self._decode(answers[:, :-1].clamp(min=0), gist, None)
        wanted = answers[:, 1:] != _PADDING
        logits = self.output(hidden[wanted])
        loss = nn.functional.cross_entropy(logits, answers[:, 1:][wanted], reduction="sum")
        if not self.training:
            return loss
        # An answer's first words give away the rest, which leaves the encoder little to learn
        # from. So the gist alone must also predict all the answer's words.
        bag: Tensor = self.bag(gist).float().log_softmax(1)
        return loss - bag.gather(1, answers[:, 1:].clamp(min=0))[wanted].sum()

    @torch.no_grad()
    def answer(self, line: Tokens, search: Search) -> Tokens:
        """What the search writes after its prompt, which is the start marker alone."""
        [prompt] = search.prompts
        gist, state, latest = self._encode([line]), None, [prompt.tokens]
        while latest:
            hidden, (outputs, cells) = self._decode(self._pad(latest), gist, state)
            rows = search.advance(self.output(hidden[:, -1]).numpy())
            state, latest = (outputs[:, rows], cells[:, rows]), [each[-1:] for each in search.live]
        return search.results()[0]

    def _encode(self, lines: Sequence[Tokens]) -> Tensor:
        """Each unit's highest value, since the last state alone forgets how a line began."""
        padded = self._pad(lines)
        hidden, _ = self.encoder(self.dropout(self.line_embedding(padded.clamp(min=0))))
        gist = hidden.masked_fill((padded == _PADDING)[..., None], -torch.inf).amax(1)
        dropped: Tensor = self.dropout(self.norm(gist.float()))
        return dropped

    def _decode(self, tokens: Tensor, gist: Tensor, state: State | None) -> tuple[Tensor, State]:
        # The gist is given at every step too, or the decoder learns the answers and ignores it.
        inputs = self.answer_embedding(tokens) + self.reminder(gist)[:, None]
        hidden, after = self.decoder(inputs, state or (gist[None], gist[None]))
        return hidden, after

    def _pad(self, rows: Sequence[Tokens]) -> Tensor:
        padded = pad_sequence(list(map(torch.tensor, rows)), True, _PADDING)
        return padded.to(self.output.weight.device)
