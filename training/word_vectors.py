"""Pretrained word vectors, in the text format of word2vec and fastText."""

from collections.abc import Collection
from pathlib import Path

import torch
from torch import Tensor

from training.errors import TrainingError


def read_vectors(path: Path, wanted: Collection[str]) -> dict[str, Tensor]:
    """Those of the wanted words that the file has, in any case. Of two, the first is kept."""
    vectors: dict[str, Tensor] = {}
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines):
                word, _, values = line.partition(" ")
                is_heading = number == 0 and word.isdigit()
                if not is_heading and word.lower() in wanted:
                    vectors.setdefault(word.lower(), torch.tensor([*map(float, values.split())]))
    except ValueError as error:
        raise TrainingError(f"{path} is not word vectors as UTF-8 text: {error}") from error
    if not vectors:
        raise TrainingError(f"{path} has a vector for none of the corpus's words")
    if len({len(vector) for vector in vectors.values()}) > 1:
        raise TrainingError(f"The vectors in {path} differ in length")
    table = torch.stack([*vectors.values()])
    if not table.isfinite().all() or len(torch.unique(table)) < 2:
        raise TrainingError(f"The vectors in {path} are empty, all alike or not finite")
    return vectors
