"""Shares rows of work among a network's threads."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from model.engine.network import Network

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_batches(
    network: Network, work: Callable[[Sequence[Item]], Result], items: Sequence[Item], rows: int
) -> list[Result]:
    """Work on even runs of items, side by side. `rows` is how many they fill in all.

    Threads that each take whole batches never wait for each other, as they would within a step.
    """
    rounds = math.ceil(rows / (network.threads * network.best_rows))
    count = min(rounds * network.threads, len(items))
    runs = [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]
    if count == 1:
        return [work(items)]
    with ThreadPoolExecutor(network.threads) as threads:
        return list(threads.map(work, runs))
