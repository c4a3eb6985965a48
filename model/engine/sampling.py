"""Draws the next tokens. Compiled, since it runs between steps whatever the device."""

import numba
import numpy as np

from model.engine.gpt2 import Floats, Indices
from model.engine.simd import larger


@numba.njit("i8[:](f4[:, ::1], f4[::1], f8, i8, f8, f8)", nogil=True, cache=True)
def draw(
    logits: Floats, chances: Floats, temperature: float, top_k: int, top_p: float, min_p: float
) -> Indices:
    """A token for each row, by its chance from 0 to 1. A `top_k` of 0 keeps every token."""
    rows, size = logits.shape
    tokens, shortlist = np.empty(rows, np.int64), np.empty(size, np.int64)
    for row in range(rows):
        scores = logits[row]
        best = scores[0]
        for token in range(size):
            best = larger(best, scores[token])
        # Only the tokens within min-p are sorted, and they are mostly a handful.
        floor, count = np.float32(best + temperature * np.log(max(min_p, 1e-12))), 0
        for token in range(size):
            if scores[token] >= floor:
                shortlist[count] = token
                count += 1
        ranked = shortlist[np.argsort(-scores[shortlist[:count]])][: top_k or count]
        sums = np.cumsum(np.exp((scores[ranked] - best) / temperature))
        within_top_p = sums[np.searchsorted(sums, top_p * sums[-1])]
        tokens[row] = ranked[np.searchsorted(sums, chances[row] * within_top_p)]
    return tokens
