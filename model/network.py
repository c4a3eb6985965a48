"""GPT-2's forward pass for inference, on the weights of a `GPT2LMHeadModel`.

Written out here because `transformers` takes seconds to import and spends more time around each
step of so small a model than in it. Tests hold the two to the same logits.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from model.bundle import CONFIG, WEIGHTS


@dataclass
class Cache:
    """The keys and values of a batch of sequences, which are padded on the left."""

    keys_values: Tensor  # layer, key or value, row, head, position, channel
    visible: Tensor  # row, position: False on padding
    length: int = 0

    def select(self, rows: Tensor) -> None:
        """Keep these rows, in this order; a row may be named more than once."""
        old = self.keys_values
        self.keys_values = old.new_empty((*old.shape[:2], len(rows), *old.shape[3:]))
        self.keys_values[..., : self.length, :] = old[:, :, rows, :, : self.length]
        self.visible = self.visible[rows]


class Network:
    def __init__(self, bundle: Path, device: torch.device) -> None:
        config = json.loads((bundle / CONFIG).read_bytes())
        self.device = device
        self.context: int = config["n_positions"]
        self.width: int = config["n_embd"]
        self._layers: int = config["n_layer"]
        self._heads: int = config["n_head"]
        self._epsilon: float = config["layer_norm_epsilon"]
        self._gelu = "none" if config["activation_function"] == "gelu" else "tanh"
        self._weights = {
            name.removeprefix("transformer."): tensor.to(device, torch.float32)
            for name, tensor in load_file(bundle / WEIGHTS).items()
        }

    def start(self, sequences: Sequence[Sequence[int]], room: int = 0) -> tuple[Tensor, Cache]:
        """Read the sequences: their hidden states, and a cache with room for more tokens."""
        longest = max(map(len, sequences))
        padding = torch.tensor([longest - len(tokens) for tokens in sequences], device=self.device)
        padded = [[0] * (longest - len(tokens)) + list(tokens) for tokens in sequences]
        shape = (len(sequences), self._heads, longest + room, self.width // self._heads)
        cache = Cache(
            torch.empty((self._layers, 2, *shape), device=self.device),
            torch.arange(longest + room, device=self.device) >= padding[:, None],
        )
        return self.extend(torch.tensor(padded, device=self.device), cache), cache

    def extend(self, tokens: Tensor, cache: Cache) -> Tensor:
        """Add tokens (row, position) to the cache, and return their final hidden states."""
        rows, count = tokens.shape
        start, end = cache.length, cache.length + count
        visible = cache.visible[:, :end]
        positions = (visible.cumsum(1)[:, start:] - 1).clamp(0, self.context - 1)
        causal = torch.ones((count, end), dtype=torch.bool, device=self.device).tril(start)
        # A finite penalty, because padding sees nothing at all and must not turn into NaN.
        mask = (~(visible[:, None, None] & causal)) * -1e9

        hidden = self._weights["wte.weight"][tokens] + self._weights["wpe.weight"][positions]
        hidden = hidden.flatten(0, 1)
        for layer, keys_values in enumerate(cache.keys_values):
            block = f"h.{layer}."
            projected = self._linear(block + "attn.c_attn", self._norm(block + "ln_1", hidden))
            projected = projected.view(rows, count, 3, self._heads, -1).permute(2, 0, 3, 1, 4)
            keys_values[..., start:end, :] = projected[1:]
            keys, values = keys_values[..., :end, :]
            attended = functional.scaled_dot_product_attention(projected[0], keys, values, mask)
            attended = attended.transpose(1, 2).reshape(-1, self.width)
            hidden += self._linear(block + "attn.c_proj", attended)
            inner = self._linear(block + "mlp.c_fc", self._norm(block + "ln_2", hidden))
            inner = functional.gelu(inner, approximate=self._gelu)
            hidden += self._linear(block + "mlp.c_proj", inner)
        cache.length = end
        return self._norm("ln_f", hidden).view(rows, count, self.width)

    def log_probabilities(self, hidden: Tensor) -> Tensor:
        """Of every next token, given final hidden states."""
        return functional.linear(hidden, self._weights["wte.weight"]).log_softmax(-1)

    def _linear(self, name: str, inputs: Tensor) -> Tensor:
        return torch.addmm(self._weights[name + ".bias"], inputs, self._weights[name + ".weight"])

    def _norm(self, name: str, inputs: Tensor) -> Tensor:
        weight, bias = self._weights[name + ".weight"], self._weights[name + ".bias"]
        return functional.layer_norm(inputs, (self.width,), weight, bias, self._epsilon)
