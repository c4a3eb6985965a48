"""Chooses the network for a bundle and a device. Torch is imported only where it may be of use."""

from ctypes.util import find_library
from pathlib import Path

from model.bundle import Architecture, read_config
from model.engine.network import Network
from model.engine.word_pairs import PairsNetwork
from model.errors import DeviceError

EXACT_CPU = "cpu-float32"


def load_network(bundle: Path, device: str) -> Network:
    """The word-level models run on the CPU, whatever the device."""
    if device == "auto":
        device = "cuda" if _gpus() else "cpu"
    if device != "cpu" and device not in (present := [EXACT_CPU, *_gpus()]):
        raise DeviceError(f"No device {device!r} here; choose from auto, cpu, {', '.join(present)}")
    architecture = read_config(bundle)["model_type"]
    if architecture == Architecture.PAIRS:
        return PairsNetwork(bundle)
    if architecture == Architecture.LSTM:
        from model.engine.lstm import LstmNetwork

        return LstmNetwork(bundle)
    if device == "cpu":
        from model.engine.cpu_network import CpuNetwork

        return CpuNetwork(bundle)
    from model.engine.torch_network import TorchNetwork

    return TorchNetwork(bundle, device, "cpu" if device == EXACT_CPU else device)


def _gpus() -> list[str]:
    if not (find_library("cuda") or find_library("nvcuda")):
        return []
    import torch

    numbered = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    return ["cuda", *numbered] if numbered else []
