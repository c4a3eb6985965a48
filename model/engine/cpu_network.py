"""The network on the CPU. A whole step is one compiled call, during which other threads run."""

from collections.abc import Callable
from pathlib import Path

import numba
import numpy as np
from numba.extending import register_jitable

from model.bundle import file_digest
from model.engine import cpu_kernels
from model.engine.gpt2 import Floats, Indices, Model, forward_with, load_model
from model.engine.network import States, read

# More would only queue for the interpreter, which chooses the tokens between steps.
_MOST_THREADS = 4

_forward = register_jitable(forward_with(cpu_kernels))


def _compile() -> Callable[..., tuple[Floats, Floats]]:
    # Numba's disk cache notices changes to this file and to the closure, but not to the kernels.
    sources = "".join(map(file_digest, sorted(Path(__file__).parent.glob("*.py"))))

    def step(
        model: Model, cache: object, tokens: Indices, positions: Indices, wanted: Indices
    ) -> tuple[Floats, Floats]:
        _ = sources
        return _forward(model, cache, tokens, positions, wanted)  # type: ignore[no-any-return]

    return numba.njit(step, nogil=True, cache=True)  # type: ignore[no-any-return]


_step = _compile()


class CpuNetwork:
    device = "cpu"
    # Beyond this, the keys and values no longer fit the processor's cache.
    best_rows = 32

    def __init__(self, bundle: Path) -> None:
        self._model = load_model(bundle, np.asarray, cpu_kernels.prepare_linear)
        self.threads: int = min(numba.config.NUMBA_NUM_THREADS, _MOST_THREADS)
        read(self, [[0]], last=[1])  # compile now, rather than while a player waits

    def open(self, rows: int, length: int) -> "_Cache":
        return _Cache(self._model, rows, length)


class _Cache:
    def __init__(self, model: Model, rows: int, length: int) -> None:
        self._model = model
        self._keys_values = cpu_kernels.prepare_cache(model.shape, rows, length)

    def extend(self, tokens: Indices, positions: Indices, wanted: Indices) -> States:
        return States(*_step(self._model, self._keys_values, tokens, positions, wanted))

    def copy_row(self, source: int, target: int) -> None:
        for array in self._keys_values:
            array[target] = array[source]
