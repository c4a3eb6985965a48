"""Arrays that take a byte a number, on disk and in memory, and are unpacked for each use."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from safetensors.numpy import load_file, save

Array = NDArray[np.float32]

_SCALE = ".scale"


class Packed:
    def __init__(self, stored: dict[str, Array]) -> None:
        self._stored = stored

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> "Packed":
        """Each row of a matrix gets a scale of its own. Vectors are small, and stay as they are."""
        stored = dict(arrays)
        for name, matrix in arrays.items():
            if matrix.ndim == 2:
                scale = np.abs(matrix).max(1, keepdims=True).clip(min=1e-8) / 127
                stored[name] = (matrix / scale).round().astype(np.int8, order="C")
                stored[name + _SCALE] = scale
        return cls(stored)

    @classmethod
    def load(cls, path: Path) -> "Packed":
        return cls(load_file(path))

    def save(self, path: Path) -> None:
        path.write_bytes(save(self._stored))

    def __getitem__(self, name: str) -> Array:
        return self._stored[name] * self._stored.get(name + _SCALE, np.float32(1))

    def rows(self, name: str, rows: ArrayLike) -> Array:
        at = np.asarray(rows, int)
        unpacked: Array = self._stored[name][at] * self._stored[name + _SCALE][at]
        return unpacked
