"""The one loop that the CPU spends its time in: rows of integers times a panel of 8-bit columns.

It is spelt out in LLVM's vectors, because no compiler finds this shape by itself. Each step takes
four bytes of a row: two 16-bit inputs on any processor, or four 8-bit ones where there is VNNI.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic
from numpy.typing import NDArray

PANEL = 32
"""Columns in a panel."""
HAS_VNNI = "+avx512vnni" in cpu_target.target_context.codegen().magic_tuple()[2]

_LANES = 16
_LINE_BYTES = 64
_PREFETCH_BYTES = 2048
_I8, _I16, _I32 = map(ir.IntType, (8, 16, 32))
_SUMS = ir.VectorType(_I32, _LANES)


def into_panels(matrices: NDArray[np.int8], group: int) -> NDArray[np.int8]:
    """From (layer, input, column) to (layer, panel, step, column, input of the step's `group`)."""
    layers, inputs, columns = matrices.shape
    padded = np.pad(matrices, ((0, 0), (0, -inputs % group), (0, -columns % PANEL)))
    split = padded.reshape(layers, -1, group, padded.shape[2] // PANEL, PANEL)
    panels = split.transpose(0, 3, 1, 4, 2)
    # A vector that straddles two cache lines takes twice as long to load.
    memory = np.empty(panels.size + _LINE_BYTES, np.int8)
    aligned = memory[-memory.ctypes.data % _LINE_BYTES :][: panels.size].reshape(panels.shape)
    aligned[...] = panels
    return aligned


@intrinsic(prefer_literal=True)
def multiply(_: object, rows: Any, left: Any, panel: Any, out: Any, steps: Any) -> Any:
    """out[:rows, :PANEL] = left[:rows] @ panel[:steps]. `rows` must be a constant."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        left_array, panel_array, out_array = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[1:4], arguments[1:4], strict=True)
        )
        tile = _Tile(builder, rows.literal_value, group=32 // left.dtype.bitwidth)
        with cgutils.for_range(builder, arguments[4]) as loop:
            tile.add_step(left_array, panel_array, loop.index)
        tile.store(out_array)

    return types.void(rows, left, panel, out, types.intp), generate


@intrinsic
def larger(_: object, first: Any, second: Any) -> Any:
    """Unlike `max`, this lets a loop vectorise."""

    def generate(_: object, builder: Any, __: object, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType()] * 2)
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.maxnum.f32")
        return builder.call(function, arguments, fastmath=["nnan", "nsz", "reassoc"])

    return types.float32(types.float32, types.float32), generate


class _Tile:
    """Writes the code for sums that stay in registers."""

    def __init__(self, builder: Any, rows: int, group: int) -> None:
        self._build = builder
        self._group = group
        self._sums = {
            (row, column): cgutils.alloca_once_value(builder, _SUMS(None))
            for column in range(0, PANEL, _LANES)
            for row in range(rows)
        }

    def add_step(self, left: Any, panel: Any, step: Any) -> None:
        build, group = self._build, self._group
        start = cgutils.pointer_add(build, panel.data, build.mul(step, step.type(group * PANEL)))
        for_reading, keep_close, is_data = _I32(0), _I32(3), _I32(1)
        for offset in range(0, group * PANEL, _LINE_BYTES):
            ahead = cgutils.pointer_add(build, start, _PREFETCH_BYTES + offset)
            self._call("llvm.prefetch.p0", ir.VoidType(), ahead, for_reading, keep_close, is_data)
        add_products = self._add_quads if group == 4 else self._add_pairs
        for (row, column), total in self._sums.items():
            inputs = self._load(self._row(left, row), build.mul(step, step.type(4)), _I32, 1)
            repeated = self._pick(inputs, [0] * _LANES)
            weights = self._load(start, group * column, _I8, group * _LANES)
            build.store(add_products(build.load(total), repeated, weights), total)

    def store(self, out: Any) -> None:
        build, floats = self._build, ir.VectorType(ir.FloatType(), _LANES)
        for (row, column), total in self._sums.items():
            place = cgutils.pointer_add(build, self._row(out, row), 4 * column, floats.as_pointer())
            build.store(build.sitofp(build.load(total), floats), place, align=1)

    def _add_pairs(self, total: Any, inputs: Any, weights: Any) -> Any:
        build, size = self._build, 2 * _LANES
        factors = build.bitcast(inputs, ir.VectorType(_I16, size)), weights
        products = build.mul(*(build.sext(factor, ir.VectorType(_I32, size)) for factor in factors))
        halves = (self._pick(products, list(range(first, size, 2))) for first in (0, 1))
        return build.add(total, build.add(*halves))

    def _add_quads(self, total: Any, inputs: Any, weights: Any) -> Any:
        unsigned = self._build.bitcast(inputs, weights.type)
        return self._call("llvm.x86.avx512.vpdpbusd.512", _SUMS, total, unsigned, weights)

    def _row(self, array: Any, row: int) -> Any:
        stride = self._build.extract_value(array.strides, 0)
        offset = self._build.mul(stride, stride.type(row))
        return cgutils.pointer_add(self._build, array.data, offset)

    def _load(self, start: Any, offset: Any, element: Any, count: int) -> Any:
        kind = ir.VectorType(element, count).as_pointer()
        return self._build.load(cgutils.pointer_add(self._build, start, offset, kind), align=1)

    def _pick(self, vector: Any, lanes: list[int]) -> Any:
        return self._build.shuffle_vector(vector, vector, ir.VectorType(_I32, len(lanes))(lanes))

    def _call(self, name: str, result: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(result, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self._build.module, kind, name)
        return self._build.call(function, arguments)
