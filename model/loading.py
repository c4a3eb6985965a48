"""Loads a bundle's parts onto a device."""

from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from model import bundle
from model.copy_index import CopyIndex
from model.critic import Critic
from model.errors import DeviceError
from model.network import Network
from model.usage import Usage
from model.vocabulary import Vocabulary


@dataclass(frozen=True)
class Parts:
    network: Network
    tokenizer: Tokenizer
    vocabulary: Vocabulary
    usage: Usage
    copy_index: CopyIndex

    @classmethod
    def load(cls, folder: Path, device: torch.device) -> "Parts":
        return cls(
            Network(folder, device),
            Tokenizer.from_file(str(folder / bundle.TOKENIZER)),
            Vocabulary.model_validate_json((folder / bundle.VOCABULARY).read_bytes()),
            Usage(**load_file(folder / bundle.USAGE)),
            CopyIndex(**load_file(folder / bundle.COPY_INDEX)),
        )

    def critic(self) -> Critic:
        return Critic(self.network, self.tokenizer, self.usage)


def choose_device(name: str) -> torch.device:
    gpus = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    present = ["cpu", *(["cuda", *gpus] if gpus else [])]
    if name == "auto":
        return torch.device("cuda" if gpus else "cpu")
    if name not in present:
        raise DeviceError(f"No device {name!r} here; choose from auto, {', '.join(present)}")
    return torch.device(name)
