"""Sets of strings kept as sorted hashes: compact, and quick to load and to ask."""

import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Fingerprints = NDArray[np.uint32]


def fingerprint(string: str) -> int:
    return zlib.crc32(string.encode())


def fingerprints(strings: Iterable[str]) -> Fingerprints:
    return np.fromiter(map(fingerprint, strings), np.uint32)


def fingerprint_set(strings: Iterable[str]) -> Fingerprints:
    return np.unique(fingerprints(strings))


def count_absent(strings: Iterable[str], known: Fingerprints) -> int:
    wanted = fingerprints(strings)
    return int((known.searchsorted(wanted) == known.searchsorted(wanted, "right")).sum())
