"""A word-level LSTM, for the trainer and for the decoding loop."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from model.bundle import WEIGHTS, read_config
from model.engine.gpt2 import Indices
from model.engine.network import States

EMBEDDING_SPREAD = 0.1


class Sizes(NamedTuple):
    vocabulary: int
    embedding: int
    layers: int
    width: int


class Lstm(nn.Module):
    """Its output layer is its embeddings, which helps it to repeat a word from its prompt."""

    def __init__(self, sizes: Sizes, dropout: float = 0) -> None:
        super().__init__()
        self.sizes = sizes
        self.embed = nn.Embedding(sizes.vocabulary, sizes.embedding)
        nn.init.normal_(self.embed.weight, std=EMBEDDING_SPREAD)
        self.drop = nn.Dropout(dropout)
        self.cells = nn.LSTM(
            sizes.embedding, sizes.width, sizes.layers, batch_first=True, dropout=dropout
        )
        self.project = nn.Linear(sizes.width, sizes.embedding)
        self.bias = nn.Parameter(torch.zeros(sizes.vocabulary))

    @property
    def device(self) -> torch.device:
        return self.bias.device

    def forward(self, tokens: Tensor) -> Tensor:
        hidden: Tensor = self.drop(self.cells(self.drop(self.embed(tokens)))[0])
        return hidden

    def lm_head(self, hidden: Tensor) -> Tensor:
        return nn.functional.linear(self.project(hidden), self.embed.weight, self.bias)


class LstmNetwork:
    device = "cpu"
    threads = 1
    best_rows = 256

    def __init__(self, bundle: Path) -> None:
        self._model = Lstm(Sizes(**read_config(bundle)["sizes"])).requires_grad_(False)
        self._model.load_state_dict(load_file(bundle / WEIGHTS))

    def open(self, rows: int, length: int) -> "_Memory":
        return _Memory(self._model, rows)


class _Memory:
    def __init__(self, model: Lstm, rows: int) -> None:
        self._model = model
        self._state = torch.zeros((2, model.sizes.layers, rows, model.sizes.width))

    def extend(self, tokens: Indices, positions: Indices, wanted: Indices) -> States:
        # Padding would spoil a row's state, so each is read only as far as it is wanted.
        rows, columns = np.divmod(wanted, tokens.shape[1])
        lengths = np.ones(len(tokens), np.int64)
        np.maximum.at(lengths, rows, columns + 1)
        embedded = self._model.embed(torch.tensor(tokens))
        packed = pack_padded_sequence(embedded, lengths.tolist(), True, enforce_sorted=False)
        state = self._state[:, :, : len(tokens)]
        outputs, (state[0], state[1]) = self._model.cells(packed, state.unbind())
        hidden = pad_packed_sequence(outputs, batch_first=True)[0][rows, columns]
        return States(hidden.numpy(), self._model.lm_head(hidden).numpy())

    def copy_row(self, source: int, target: int) -> None:
        self._state[:, :, target] = self._state[:, :, source]
