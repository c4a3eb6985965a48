"""Turns lines into vectors of their meaning: a cut-down BERT, in NumPy so that no torch loads."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from tokenizers import Tokenizer

from model.innkeeper.packing import Array, Packed

WEIGHTS, TOKENIZER = "encoder.safetensors", "tokenizer.json"
LAYERS = 8
_HEADS = 12


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._weights = Packed.load(folder / WEIGHTS)
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))

    def encode(self, lines: Sequence[str]) -> Array:
        """A row for each line. Lines of one length go through together, so none is padded."""
        tokens = [self._tokenizer.encode(line).ids for line in lines]
        by_length = defaultdict(list)
        for at, ids in enumerate(tokens):
            by_length[len(ids)].append(at)
        vectors: dict[int, Array] = {}
        for batch in by_length.values():
            vectors |= zip(batch, self._run([tokens[at] for at in batch]), strict=True)
        return np.stack([vectors[at] for at in range(len(lines))])

    def _run(self, tokens: list[list[int]]) -> Array:
        state = self._look_up("word", tokens) + self._look_up("token_type", [0])
        state += self._look_up("position", range(len(tokens[0])))
        state = self._normalise("embeddings", state)
        for number in range(LAYERS):
            layer = f"encoder.layer.{number}"
            attended = self._attend(f"{layer}.attention.self", state)
            state = self._add(f"{layer}.attention.output", attended, state)
            inner = _gelu(self._linear(f"{layer}.intermediate.dense", state))
            state = self._add(f"{layer}.output", inner, state)
        means: Array = state.mean(1)
        return means

    def _attend(self, name: str, state: Array) -> Array:
        split = (*state.shape[:2], _HEADS, -1)
        query, key, value = (  # lines, heads, tokens, width of a head
            self._linear(f"{name}.{part}", state).reshape(split).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        attended: Array = _softmax(query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5) @ value
        return attended.swapaxes(1, 2).reshape(state.shape)

    def _add(self, name: str, update: Array, state: Array) -> Array:
        return self._normalise(name, state + self._linear(f"{name}.dense", update))

    def _look_up(self, table: str, rows: ArrayLike) -> Array:
        return self._weights.rows(f"embeddings.{table}_embeddings.weight", rows)

    def _linear(self, name: str, state: Array) -> Array:
        product = np.tensordot(state, self._weights[f"{name}.weight"], (-1, 1))
        shifted: Array = product + self._weights[f"{name}.bias"]
        return shifted

    def _normalise(self, name: str, state: Array) -> Array:
        gain, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        centred = state - state.mean(-1, keepdims=True)
        normalised: Array = centred / centred.std(-1, keepdims=True) * gain + bias
        return normalised


def _gelu(x: Array) -> Array:
    activated: Array = x / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x * x * x)))
    return activated


def _softmax(x: Array) -> Array:
    powers = np.exp(x - x.max(-1, keepdims=True))
    shares: Array = powers / powers.sum(-1, keepdims=True)
    return shares
