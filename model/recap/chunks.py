"""Packs sentences into chunks that a summariser can take."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise


def pack(sizes: Sequence[int], capacity: int) -> list[slice]:
    """As few runs as fit, of near-equal size. No size may be over `capacity`, or under 1."""
    before = [0, *accumulate(sizes)]
    # Filling chunks from the end tells how many there are, and the earliest that each may start.
    earliest = [len(sizes)]
    while earliest[-1]:
        earliest.append(bisect_left(before, before[earliest[-1]] - capacity))
    cuts = [earliest.pop()]
    while earliest:
        packed = before[cuts[-1]]
        ideal = packed + (before[-1] - packed) / len(earliest)
        above = bisect_left(before, ideal)
        nearest = above if before[above] - ideal <= ideal - before[above - 1] else above - 1
        latest = bisect_right(before, packed + capacity) - 1
        cuts.append(min(max(nearest, earliest.pop()), latest))
    return [slice(*ends) for ends in pairwise(cuts)]
