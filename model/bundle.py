"""A bundle's files and manifest. Reading them needs no torch."""

import hashlib
from pathlib import Path

from pydantic import JsonValue, ValidationError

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


class BundleError(Exception):
    """The bundle cannot be used. The message is one line, fit to show a maintainer."""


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
    files: dict[str, str]
    """The SHA-256 of every other file."""


def read_manifest(bundle: Path) -> Manifest:
    try:
        manifest = Manifest.model_validate_json((bundle / MANIFEST).read_bytes())
    except OSError as error:
        raise BundleError(f"No model bundle at {bundle}: {MANIFEST}: {error.strerror}") from error
    except ValidationError as error:
        raise BundleError(f"The bundle at {bundle} has a damaged {MANIFEST}") from error
    if manifest.format > FORMAT:
        raise BundleError(f"The bundle at {bundle} needs a newer release of Taberna")
    return manifest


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
