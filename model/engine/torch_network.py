"""The network in torch: half precision and CUDA graphs on a GPU, and float32 on the CPU."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path

import torch
from torch import Tensor

from model.engine import torch_kernels
from model.engine.gpt2 import Indices, Model, forward_with, load_model
from model.engine.network import States

# A CUDA graph has one shape, so caches come in a few sizes and are kept with their graphs.
_LENGTH_STEP = 64
_KEPT_CACHES = 8

_forward = forward_with(torch_kernels)


class TorchNetwork:
    best_rows = 256
    threads = 1

    def __init__(self, bundle: Path, device: str, place: str) -> None:
        precision = torch.float32 if place == "cpu" else torch.float16
        convert = partial(torch.as_tensor, dtype=precision, device=place)
        model = load_model(bundle, convert, lambda *arrays: tuple(map(convert, arrays)))
        self.device = device
        self._cache = lru_cache(_KEPT_CACHES)(partial(_Cache, model))

    def open(self, rows: int, length: int) -> "_Cache":
        with _as_memory_error():
            return self._cache(1 << (rows - 1).bit_length(), length + -length % _LENGTH_STEP)


class _Cache:
    def __init__(self, model: Model, rows: int, length: int) -> None:
        layers, heads, width, *_ = model.shape
        self._keys_values: Tensor = model.token_embeddings.new_zeros(
            (layers, 2, rows, heads, length, width // heads)
        )
        self._place = self._keys_values.device
        self._forward = partial(_forward, model, self._keys_values)
        # A step always runs every row, from this buffer; the rows not in use are ignored.
        self._latest = torch.zeros((2, rows, 1), dtype=torch.long, device=self._place)
        self._step = partial(self._forward, *self._latest, torch.arange(rows, device=self._place))
        self._graph = self._capture() if self._place.type == "cuda" else None

    def extend(self, tokens: Indices, positions: Indices, wanted: Indices) -> States:
        with _as_memory_error():
            inputs = torch.stack([torch.tensor(tokens), torch.tensor(positions)]).to(self._place)
            places = torch.tensor(wanted, device=self._place)
            if tokens.shape[1] > 1:
                states = [*self._forward(*inputs, places)]
            else:
                self._latest[:, : len(tokens)] = inputs
                states = [each[places] for each in self._replay()]
            return States(*(each.float().cpu().numpy() for each in states))

    def copy_row(self, source: int, target: int) -> None:
        self._keys_values[:, :, target] = self._keys_values[:, :, source]

    def _replay(self) -> tuple[Tensor, Tensor]:
        if self._graph is None:
            return self._step()
        graph, states = self._graph
        with torch.cuda.device(self._place):
            graph.replay()
        return states

    def _capture(self) -> tuple[torch.cuda.CUDAGraph, tuple[Tensor, Tensor]]:
        with torch.cuda.device(self._place):
            self._step()  # libraries may not set themselves up during a capture
            graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph):
                return graph, self._step()


@contextmanager
def _as_memory_error() -> Iterator[None]:
    """So that callers need no torch to catch it."""
    try:
        yield
    except torch.OutOfMemoryError as error:
        torch.cuda.empty_cache()
        raise MemoryError("The GPU is out of memory") from error
