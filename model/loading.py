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
            Tokenizer.from_file(str(folder / bundle.TOKENIZER)),
            Vocabulary.model_validate_json((folder / bundle.VOCABULARY).read_bytes()),
            Usage(**load_file(folder / bundle.USAGE)),
            CopyIndex(**load_file(folder / bundle.COPY_INDEX)),
        )

    def critic(self) -> Critic:
        return Critic(self.network, self.tokenizer, self.usage)
