"""Loads a bundle's parts onto a device."""

from dataclasses import dataclass
from pathlib import Path

from safetensors.numpy import load_file
from tokenizers import Tokenizer

from model import bundle
from model.copy_index import CopyIndex
from model.critic import Critic
from model.engine.devices import load_network
from model.engine.network import Network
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
    def load(cls, folder: Path, device: str) -> "Parts":
        return cls(
            load_network(folder, device),
            load_tokenizer(folder),
            load_vocabulary(folder),
            load_usage(folder),
            load_copy_index(folder),
        )

    def critic(self) -> Critic:
        return Critic(self.network, self.tokenizer, self.usage)


def load_tokenizer(folder: Path) -> Tokenizer:
    return Tokenizer.from_file(str(folder / bundle.TOKENIZER))


def load_vocabulary(folder: Path) -> Vocabulary:
    return Vocabulary.model_validate_json((folder / bundle.VOCABULARY).read_bytes())


def load_usage(folder: Path) -> Usage:
    return Usage(**load_file(folder / bundle.USAGE))


def load_copy_index(folder: Path) -> CopyIndex:
    return CopyIndex(**load_file(folder / bundle.COPY_INDEX))
