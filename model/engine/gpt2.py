"""GPT-2's weights and forward pass, which each device runs with kernels of its own.

Written out here because `transformers` takes seconds to import, and spends more time around each
step of so small a model than in it. Tests hold the two to the same logits.
"""

import json
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from model.bundle import CONFIG, WEIGHTS

Floats = NDArray[np.float32]
Indices = NDArray[np.int64]


class Shape(NamedTuple):
    layers: int
    heads: int
    width: int
    vocabulary: int
    epsilon: float
    has_exact_gelu: bool


class Model(NamedTuple):
    """Parameters in a device's own form. Norms and linear maps are stacked by layer."""

    shape: Shape
    token_embeddings: Any
    position_embeddings: Any
    attention_norm: Any
    attention_in: Any
    attention_out: Any
    mlp_norm: Any
    mlp_in: Any
    mlp_out: Any
    final_norm: Any
    output: Any


def load_model(
    bundle: Path, convert: Callable[[Floats], object], linear: Callable[[Floats, Floats], object]
) -> Model:
    """`linear` prepares each stack of matrices with its biases, and `convert` all the rest."""
    config = json.loads((bundle / CONFIG).read_bytes())
    shape = Shape(
        layers=config["n_layer"],
        heads=config["n_head"],
        width=config["n_embd"],
        vocabulary=config["vocab_size"],
        epsilon=config["layer_norm_epsilon"],
        has_exact_gelu=config["activation_function"] == "gelu",
    )
    tensors = {
        name.removeprefix("transformer."): tensor
        for name, tensor in load_file(bundle / WEIGHTS).items()
    }

    def stack(name: str) -> list[Floats]:
        owners = [name] if name == "ln_f" else [f"h.{n}.{name}" for n in range(shape.layers)]
        return [
            np.array([tensors[f"{owner}.{part}"] for owner in owners], np.float32)
            for part in ("weight", "bias")
        ]

    embeddings = tensors["wte.weight"].astype(np.float32)
    # A pretrained GPT-2 ends in a few huge channels, which would leave the rest none of 8 bits.
    # They hardly tell tokens apart, so each is scaled by how much it does. Softmax is unchanged.
    centred = embeddings - embeddings.mean(0)
    spread = centred.std(0).clip(min=1e-8)
    return Model(
        shape,
        token_embeddings=convert(embeddings),
        position_embeddings=convert(tensors["wpe.weight"].astype(np.float32)),
        attention_norm=convert(np.stack(stack("ln_1"), 1)),
        attention_in=linear(*stack("attn.c_attn")),
        attention_out=linear(*stack("attn.c_proj")),
        mlp_norm=convert(np.stack(stack("ln_2"), 1)),
        mlp_in=linear(*stack("mlp.c_fc")),
        mlp_out=linear(*stack("mlp.c_proj")),
        final_norm=convert(np.stack(stack("ln_f"), 1) * spread),
        output=linear((centred / spread).T[None], np.zeros((1, shape.vocabulary), np.float32)),
    )


def forward_with(do: ModuleType) -> Callable[..., tuple[Any, Any]]:
    """The forward pass over a module of kernels, in Python plain enough for numba to compile."""

    def forward(
        model: Model, cache: Any, tokens: Any, positions: Any, wanted: Any
    ) -> tuple[Any, Any]:
        """The final hidden states and logits at the `wanted` places of the flattened tokens."""
        shape = model.shape
        hidden = do.embed(model.token_embeddings, model.position_embeddings, tokens, positions)
        for layer in range(shape.layers):
            normed = do.norm(model.attention_norm[layer], hidden, shape.epsilon)
            projected = do.linear(model.attention_in, layer, normed)
            attended = do.attend(cache, layer, projected, positions)
            hidden = do.add(hidden, do.linear(model.attention_out, layer, attended))
            normed = do.norm(model.mlp_norm[layer], hidden, shape.epsilon)
            inner = do.gelu(do.linear(model.mlp_in, layer, normed), shape.has_exact_gelu)
            hidden = do.add(hidden, do.linear(model.mlp_out, layer, inner))
        hidden = do.norm(model.final_norm[0], do.select(hidden, wanted), shape.epsilon)
        return hidden, do.linear(model.output, 0, hidden)

    return forward
