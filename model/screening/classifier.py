"""A logistic model of hate against real-world groups, and its file."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from model.errors import BundleError
from model.fingerprints import fingerprint, fingerprints

BIAS = "bias"
_DTYPES = {"features": np.uint32, "weights": np.float32, "words": np.uint32}


class Classifier:
    def __init__(self, weights: dict[int, float], words: frozenset[int]) -> None:
        """Features and ordinary words are given by their fingerprints."""
        self._weights = weights
        self._words = words

    @classmethod
    def of(cls, weights: dict[str, float], words: Iterable[str]) -> "Classifier":
        hashed = dict(zip(fingerprints(weights).tolist(), weights.values(), strict=True))
        return cls(hashed, frozenset(fingerprints(words).tolist()))

    @classmethod
    def load(cls, path: Path) -> "Classifier":
        try:
            arrays = load_file(path)
        except (OSError, SafetensorError, TypeError) as error:
            raise BundleError(f"The screening classifier {path} is missing or damaged") from error
        if (
            {name: array.dtype for name, array in arrays.items() if array.ndim == 1} != _DTYPES
            or not len(arrays["features"]) == len(arrays["weights"]) > 0
            or not np.isfinite(arrays["weights"]).all()
        ):
            raise BundleError(f"{path} is not a screening classifier")
        weights = zip(arrays["features"].tolist(), arrays["weights"].tolist(), strict=True)
        return cls(dict(weights), frozenset(arrays["words"].tolist()))

    def save(self, path: Path) -> None:
        parts = (list(self._weights), list(self._weights.values()), sorted(self._words))
        named = zip(_DTYPES.items(), parts, strict=True)
        save_file({name: np.array(part, dtype) for (name, dtype), part in named}, path)

    def log_odds(self, features: Iterable[str]) -> float:
        keys = fingerprints([BIAS, *features]).tolist()
        return sum(self._weights.get(key, 0.0) for key in keys)

    def is_ordinary(self, word: str) -> bool:
        """Whether harmless texts use the word, so that it is neither a slip nor a fragment."""
        return fingerprint(word) in self._words
