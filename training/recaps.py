"""The game notes with reference recaps, and the fitting of the extractive summariser to them."""

import tomllib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from model.recap.salience import Features, describe, stems
from model.recap.sentences import split_sentences

_FOLDER = Path(__file__).parent / "data" / "recaps"
_RIDGE = 0.3


@dataclass(frozen=True)
class Sample:
    style: str
    notes: str
    recap: str


def read_samples(part: Literal["tuning", "held-out"]) -> list[Sample]:
    tables = tomllib.loads((_FOLDER / f"{part}.toml").read_text(encoding="utf-8"))
    return [Sample(**table) for table in tables.values()]


def fit_weights(samples: Sequence[Sample], without: Collection[str] = ()) -> Features:
    """Ridge regression on the share of each sentence's stems that its reference has."""
    rows: list[Features] = []
    shares: list[float] = []
    for sample in samples:
        sentences, wanted = split_sentences(sample.notes), stems(sample.recap)
        rows += describe(sentences)
        # The 2 keeps a sentence of one lucky word from counting as perfect.
        shares += [len(said & wanted) / (len(said) + 2) for said in map(stems, sentences)]
    names = [name for name in rows[0] if name not in without]
    table = np.array([[row[name] for name in names] for row in rows], dtype=float)
    weights = np.linalg.solve(table.T @ table + _RIDGE * np.eye(len(names)), table.T @ shares)
    return dict(zip(names, weights.round(4).tolist(), strict=True))
