"""The CPU's kernels, compiled by numba. Weights, keys and values have 8 bits.

Each row has its own scale, so a sequence's logits do not depend on which others share its batch.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy import float32
from numpy.typing import NDArray

from model.engine.gpt2 import Floats, Indices, Shape
from model.engine.simd import HAS_VNNI, PANEL, into_panels, larger, multiply

Function = TypeVar("Function", bound=Callable[..., object])

# Rows multiplied at once: as many as the registers hold.
_TILE = 8
_NARROW = 127
# Thousands of products of this and a weight still fit 32 bits.
_WIDE = 4095
# How a linear map takes its inputs. VNNI is twice as fast, but wants unsigned bytes.
_INPUT, _GROUP, _INPUT_LIMIT, _INPUT_ZERO = (
    (np.uint8, 4, _NARROW, 128) if HAS_VNNI else (np.int16, 2, _WIDE, 0)
)


class Linear(NamedTuple):
    panels: NDArray[np.int8]
    scales: Floats
    """One for each column; one for all would lose the small columns."""
    zeros: Floats
    """What each column sums to when every input is zero."""
    biases: Floats


class KeysValues(NamedTuple):
    """Each by row, layer and head, and then laid out for `multiply`."""

    keys: NDArray[np.int8]
    values: NDArray[np.int8]
    scales: Floats


def prepare_linear(matrices: Floats, biases: Floats) -> Linear:
    scales = np.ascontiguousarray(np.abs(matrices).max(1).clip(min=1e-8) / _NARROW)
    integers = (matrices / scales[:, None]).round().astype(np.int8)
    zeros = _INPUT_ZERO * integers.sum(1, float32)
    return Linear(into_panels(integers, _GROUP), scales, zeros, biases)


def prepare_cache(shape: Shape, rows: int, length: int) -> KeysValues:
    heads = (rows, shape.layers, shape.heads)
    length, size = length + -length % PANEL, shape.width // shape.heads
    size += -size % PANEL
    return KeysValues(
        np.zeros((*heads, length // PANEL, size // 2, PANEL, 2), np.int8),
        np.zeros((*heads, size // PANEL, length // 2, PANEL, 2), np.int8),
        np.zeros((*heads, 2, length), float32),
    )


def _kernel(function: Function) -> Function:
    return cast(Function, numba.njit(function, fastmath=True, error_model="numpy"))


@_kernel
def embed(by_token: Floats, by_position: Floats, tokens: Indices, positions: Indices) -> Floats:
    learnt = np.minimum(positions.ravel(), len(by_position) - 1)
    return add(select(by_token, tokens.ravel()), select(by_position, learnt))


@_kernel
def select(table: Floats, indices: Indices) -> Floats:
    out = np.empty((len(indices), table.shape[1]), float32)
    for row in range(len(indices)):
        source = table[indices[row]]
        for at in range(len(source)):
            out[row, at] = source[at]
    return out


@_kernel
def add(total: Floats, addend: Floats) -> Floats:
    for row in range(len(total)):
        for at in range(total.shape[1]):
            total[row, at] += addend[row, at]
    return total


@_kernel
def norm(weight_bias: Floats, inputs: Floats, epsilon: float) -> Floats:
    rows, width = inputs.shape
    out = np.empty((rows, width), float32)
    for row in range(rows):
        mean = squares = float32(0)
        for at in range(width):
            mean += inputs[row, at]
        mean /= float32(width)
        for at in range(width):
            squares += (inputs[row, at] - mean) * (inputs[row, at] - mean)
        factor = float32((squares / width + epsilon) ** -0.5)
        for at in range(width):
            out[row, at] = (inputs[row, at] - mean) * factor * weight_bias[0, at] + weight_bias[
                1, at
            ]
    return out


@_kernel
def gelu(inputs: Floats, is_exact: bool) -> Floats:
    """Always by its tanh form, whose error is far below that of the weights."""
    for row in range(len(inputs)):
        for at in range(inputs.shape[1]):
            x = inputs[row, at]
            inputs[row, at] = x / (
                float32(1) + _exp(x * (float32(-1.5958) - float32(0.07135) * x * x))
            )
    return inputs


@_kernel
def linear(maps: Linear, layer: int, inputs: Floats) -> Floats:
    panels, scales = maps.panels[layer], maps.scales[layer]
    zeros, biases = maps.zeros[layer], maps.biases[layer]
    rows, steps = len(inputs), panels.shape[1]
    padded = rows + -rows % _TILE
    integers = np.zeros((padded, _GROUP * steps), _INPUT)
    row_scales = np.empty(rows, float32)
    for row in range(rows):
        row_scales[row] = _quantise(inputs[row], _INPUT_LIMIT, _INPUT_ZERO, integers[row])
    sums = np.empty((padded, len(panels) * PANEL), float32)
    for panel in range(len(panels)):
        if rows == 1:
            multiply(1, integers, panels[panel], sums[:, panel * PANEL :], steps)
        else:
            for row in range(0, rows, _TILE):
                multiply(_TILE, integers[row:], panels[panel], sums[row:, panel * PANEL :], steps)
    out = np.empty((rows, len(scales)), float32)
    for row in range(rows):
        for at in range(len(scales)):
            out[row, at] = (sums[row, at] - zeros[at]) * row_scales[row] * scales[at] + biases[at]
    return out


@_kernel
def attend(cache: KeysValues, layer: int, projected: Floats, positions: Indices) -> Floats:
    rows, count = positions.shape
    heads, length = cache.scales.shape[2], cache.scales.shape[4]
    size = projected.shape[1] // 3 // heads
    parts = projected.reshape(rows, count, 3, heads, size)
    out = np.empty((rows * count, heads * size), float32)
    integers = np.zeros(length + size + PANEL, np.int16)
    sums = np.empty(length + size + PANEL, float32)
    for row in range(rows):
        for head in range(heads):
            keys, values = cache.keys[row, layer, head], cache.values[row, layer, head]
            scales = cache.scales[row, layer, head]
            for token in range(count):
                at = positions[row, token]
                query, key, value = (
                    parts[row, token, 0, head],
                    parts[row, token, 1, head],
                    parts[row, token, 2, head],
                )
                scales[0, at] = _quantise(key, _NARROW, 0, integers)
                for channel in range(size):
                    keys[at // PANEL, channel // 2, at % PANEL, channel % 2] = integers[channel]
                scales[1, at] = _quantise(value, _NARROW, 0, integers)
                for channel in range(size):
                    values[channel // PANEL, at // 2, channel % PANEL, at % 2] = integers[channel]

                factor = _quantise(query, _WIDE, 0, integers) / float32(np.sqrt(size))
                for panel in range(at // PANEL + 1):
                    multiply(1, integers, keys[panel], sums[panel * PANEL :], keys.shape[1])
                total = _weigh(sums[: at + 1], factor, scales)
                factor = _quantise(sums[: at + 1], _WIDE, 0, integers) / total
                integers[at + 1] = 0
                for panel in range(len(values)):
                    multiply(1, integers, values[panel], sums[panel * PANEL :], at // 2 + 1)
                attended = out[row * count + token, head * size :]
                for channel in range(size):
                    attended[channel] = sums[channel] * factor
    return out


@_kernel
def _weigh(scores: Floats, factor: float32, scales: Floats) -> float32:
    """Turn scores into each value's weight, in place, and return the softmax's denominator."""
    best, total = float32(-1e30), float32(0)
    for at in range(len(scores)):
        scores[at] *= factor * scales[0, at]
        best = larger(best, scores[at])
    for at in range(len(scores)):
        weight = _exp(scores[at] - best)
        total += weight
        scores[at] = weight * scales[1, at]
    return total


@_kernel
def _quantise(numbers: Floats, limit: int, zero: int, out: NDArray[np.integer]) -> float32:
    """Write the numbers as integers of at most `limit`, and return what 1 stands for."""
    largest = float32(1e-20)
    for at in range(len(numbers)):
        largest = larger(largest, abs(numbers[at]))
    factor = float32(limit) / largest
    for at in range(len(numbers)):
        out[at] = np.int32(np.rint(numbers[at] * factor) + float32(zero))
    return largest / float32(limit)


@_kernel
def _exp(x: float32) -> float32:
    """exp(x / 64) by its series, to the 64th power. Unlike the library's, this vectorises."""
    x = min(max(x, float32(-30)), float32(30)) * float32(1 / 64)
    power = float32(1) + x * (float32(1) + x * (float32(1 / 2) + x * float32(1 / 6)))
    for _ in range(6):
        power *= power
    return power
