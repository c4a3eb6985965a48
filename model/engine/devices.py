"""Chooses the kernels for a device. Torch is imported only where it may be of use."""

from ctypes.util import find_library
from pathlib import Path

from model.engine.network import Network
from model.errors import DeviceError

EXACT_CPU = "cpu-float32"


def load_network(bundle: Path, device: str) -> Network:
    if device == "auto":
        device = "cuda" if _gpus() else "cpu"
    if device == "cpu":
        from model.engine.cpu_network import CpuNetwork

        return CpuNetwork(bundle)
    if device not in (present := [EXACT_CPU, *_gpus()]):
        raise DeviceError(f"No device {device!r} here; choose from auto, cpu, {', '.join(present)}")
    from model.engine.torch_network import TorchNetwork

    return TorchNetwork(bundle, device, "cpu" if device == EXACT_CPU else device)


def _gpus() -> list[str]:
    if not (find_library("cuda") or find_library("nvcuda")):
        return []
    import torch

    numbered = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    return ["cuda", *numbered] if numbered else []
