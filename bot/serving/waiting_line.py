"""The orders that wait for a worker. Customers take turns, however much each has asked for."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import chain

from bot.serving.limits import Limits
from model.orders import Delivery, Order

# With fewer, the critic would have no choice to make.
FEWEST_CANDIDATES = 2


class WorkerBusyError(Exception):
    """The line has no room for this customer."""


@dataclass(eq=False)
class Job:
    order: Order
    customer: Hashable
    delivery: asyncio.Future[Delivery]
    crowd: int = 0
    """The most texts that have been waiting with it."""


class WaitingLine:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._turns: dict[Hashable, list[Job]] = {}
        """Whoever is next comes first."""

    def __bool__(self) -> bool:
        return bool(self._turns)

    def join(self, job: Job) -> None:
        """Nobody may hold more than is free, so those who flood always leave room for the rest."""
        free = self._limits.queued_texts - sum(map(_texts, self._turns.values()))
        if _texts([*self._turns.get(job.customer, ()), job]) > free:
            raise WorkerBusyError
        self._turns.setdefault(job.customer, []).append(job)

    def leave(self, job: Job) -> None:
        jobs = self._turns.get(job.customer, [])
        if job in jobs:
            jobs.remove(job)
            if not jobs:
                del self._turns[job.customer]

    def take_batch(self) -> list[Job]:
        """One order from each customer in turn, for as long as they fit."""
        size = self._limits.batch_texts
        # A flood counts as one batch, so that it does not cheapen everybody's texts.
        load = sum(min(_texts(jobs), size) for jobs in self._turns.values())
        for job in chain(*self._turns.values()):
            job.crowd = max(job.crowd, load)
        batch: list[Job] = []
        while self._turns:
            customer, (job, *later) = next(iter(self._turns.items()))
            if batch and _texts([*batch, job]) > size:
                break
            del self._turns[customer]
            if later:
                self._turns[customer] = later
            job.order = _hurried(job.order, size / job.crowd)
            batch.append(job)
        return batch


def _texts(jobs: list[Job]) -> int:
    return sum(job.order.count for job in jobs)


def _hurried(order: Order, share: float) -> Order:
    """Keep a share of the candidates. Guards and screening stay as they are."""
    asked = order.decoding.candidates
    candidates = min(asked, max(round(asked * share), FEWEST_CANDIDATES))
    decoding = order.decoding.model_copy(update={"candidates": candidates})
    return order.model_copy(update={"decoding": decoding})
