"""A training run's state in one safetensors file, replaced atomically."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import nn
from torch.optim import Optimizer


class Progress(NamedTuple):
    step: int
    losses: list[float]
    """At each step."""
    seconds: float


def save_checkpoint(
    path: Path, progress: Progress, model: nn.Module, optimisers: Sequence[Optimizer]
) -> None:
    tensors = {name: torch.tensor(value) for name, value in progress._asdict().items()}
    tensors |= {f"model/{name}": weights.data for name, weights in model.named_parameters()}
    for number, optimiser in enumerate(optimisers):
        for index, state in optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{index}/{name}": value for name, value in state.items()}
    unfinished = path.with_suffix(".tmp")
    save_file(tensors, unfinished)
    unfinished.replace(path)


def load_checkpoint(path: Path, model: nn.Module, optimisers: Sequence[Optimizer]) -> Progress:
    """Restore the state, and return how far the run had got."""
    tensors = load_file(path)
    for name, weights in model.named_parameters():
        weights.data.copy_(tensors[f"model/{name}"])
    for number, optimiser in enumerate(optimisers):
        saved = optimiser.state_dict()
        for key, value in tensors.items():
            if key.startswith(f"{number}/"):
                _, index, name = key.split("/")
                saved["state"].setdefault(int(index), {})[name] = value
        optimiser.load_state_dict(saved)
    return Progress(int(tensors["step"]), tensors["losses"].tolist(), float(tensors["seconds"]))
