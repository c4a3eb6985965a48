"""A bundle's files and manifest. Reading them needs no torch."""

import hashlib
import json
from enum import StrEnum
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from model.errors import BundleError
from model.orders import Record

DEFAULT_BUNDLE = Path(__file__).parent / "default"
FORMAT = 1

MANIFEST = "manifest.json"
CONFIG = "config.json"
WEIGHTS = "model.safetensors"
TOKENIZER = "tokenizer.json"
VOCABULARY = "vocabulary.json"
COPY_INDEX = "copy-index.safetensors"
USAGE = "usage.safetensors"
CRITIC = "critic.safetensors"
SCREEN = "screen.safetensors"
TASTE = "taste.json"

UNKNOWN_WORD = "<desconocida>"
"""In a word-level tokenizer, the token for every word that it lacks."""


class Architecture(StrEnum):
    """The `model_type` in a bundle's config."""

    GPT2 = "gpt2"
    LSTM = "lstm"
    PAIRS = "word-pairs"


class Manifest(Record):
    format: int = FORMAT
    id: str
    parent: str | None = None
    kinds: tuple[str, ...]
    reads_plans: bool = True
    """False for a model that was trained on texts alone."""
    data_hash: str
    recipe: dict[str, JsonValue]
    scores: dict[str, float]
    training_seconds: float | None = None
    """Processor time, over every sitting of the run."""
    files: dict[str, str]
    """The SHA-256 of every other file."""


def read_manifest(bundle: Path) -> Manifest:
    try:
        content = json.loads((bundle / MANIFEST).read_bytes())
        # Checked first, because a newer format may have fields that we would take for damage.
        if content["format"] > FORMAT:
            raise BundleError(f"The bundle at {bundle} needs a newer release of Taberna")
        return Manifest.model_validate(content)
    except OSError as error:
        raise BundleError(f"No model bundle at {bundle}: {MANIFEST}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError) as error:
        raise BundleError(f"The bundle at {bundle} has a damaged {MANIFEST}") from error


def read_config(bundle: Path) -> dict[str, Any]:
    return dict(json.loads((bundle / CONFIG).read_bytes()))


def verify(bundle: Path) -> Manifest:
    """Return the manifest, once every file that it lists has proved intact."""
    manifest = read_manifest(bundle)
    for name, digest in manifest.files.items():
        if not (bundle / name).is_file() or file_digest(bundle / name) != digest:
            raise BundleError(f"The bundle at {bundle} is damaged: {name} is missing or altered")
    return manifest


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
