"""Torch's kernels, for a GPU and for exact results on the CPU."""

import torch
from torch import Tensor
from torch.nn import functional

add = torch.add


def embed(by_token: Tensor, by_position: Tensor, tokens: Tensor, positions: Tensor) -> Tensor:
    learnt = positions.clamp(max=len(by_position) - 1)
    return (by_token[tokens] + by_position[learnt]).flatten(0, 1)


def select(table: Tensor, indices: Tensor) -> Tensor:
    return table[indices]


def norm(weight_bias: Tensor, inputs: Tensor, epsilon: float) -> Tensor:
    weight, bias = weight_bias
    return functional.layer_norm(inputs, weight.shape, weight, bias, epsilon)


def gelu(inputs: Tensor, is_exact: bool) -> Tensor:
    return functional.gelu(inputs, approximate="none" if is_exact else "tanh")


def linear(maps: tuple[Tensor, Tensor], layer: int, inputs: Tensor) -> Tensor:
    matrices, biases = maps
    return torch.addmm(biases[layer], inputs, matrices[layer])


def attend(cache: Tensor, layer: int, projected: Tensor, positions: Tensor) -> Tensor:
    """`cache` is by layer, key or value, row, head, position and channel."""
    cached = cache[layer, :, : len(positions)]
    _, _, heads, length, size = cached.shape
    parts = projected.view(*positions.shape, 3, heads, size).permute(2, 0, 3, 1, 4)
    places = positions[:, None, :, None]
    cached.scatter_(-2, places.expand_as(parts[1:]), parts[1:])
    visible = torch.arange(length, device=cache.device) <= places
    attended = functional.scaled_dot_product_attention(parts[0], cached[0], cached[1], visible)
    return attended.transpose(1, 2).reshape(-1, heads * size)
