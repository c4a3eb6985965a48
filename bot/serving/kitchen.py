"""Where the commands take their orders: to the ready pool first, and to a worker for the rest."""

import asyncio
import math
import time
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from bot.concurrency import race
from bot.serving.limits import Limits
from bot.serving.pool import Shelf, is_plain
from bot.serving.pool_file import PoolFile
from bot.serving.stations import Station, Stations, WorkerCommand
from bot.serving.supervisor import WorkerFailedError
from bot.serving.waiting_line import WorkerBusyError
from model.orders import Delivery, HouseRules, Order, Text
from model.registry import Registry
from model.screening import Screen


class Kitchen:
    """The model may change at any time, so `screen` and `bundle` are to be read at each use."""

    def __init__(self, stations: Stations, limits: Limits) -> None:
        self.kinds = stations.kinds
        self._stations = stations
        self._limits = limits
        self._may_lack = asyncio.Event()
        self._players_waiting = 0
        self._last_wait_ended = -math.inf

    @property
    def screen(self) -> Screen:
        return self._stations.active.screen

    @property
    def bundle(self) -> Path:
        return self._stations.active.bundle

    async def write(self, order: Order, customer: Hashable) -> Delivery:
        """Raises WorkerBusyError at once, WorkerFailedError, or TimeoutError at the deadline.

        If some of the texts were ready, they are delivered in place of the error.
        """
        station = self._stations.choose()
        ready = station.pool.take(order) if is_plain(order) else []
        self._may_lack.set()
        if len(ready) == order.count:
            return Delivery(texts=ready)
        rest = {"count": order.count - len(ready), "avoid": order.avoid.adding(ready)}
        try:
            written = await self._write_now(station, order.model_copy(update=rest), customer)
        except (WorkerBusyError, WorkerFailedError, TimeoutError):
            if not ready:
                raise
            return Delivery(texts=ready)
        return Delivery(texts=[*ready, *written.texts], held_back=written.held_back)

    def peek(self, kind: str, house: HouseRules, count: int) -> list[Text]:
        """Up to `count` ready texts, at once. They stay in the pool."""
        self._may_lack.set()
        return self._stations.active.pool.peek(Order(kind=kind, house=house, count=count))

    async def run(self) -> None:
        """Until cancelled. Raises FatalError if the model never loads."""
        await race(self._stations.run(on_change=self._may_lack.set), self._keep_stocked())

    async def _write_now(self, station: Station, order: Order, customer: Hashable) -> Delivery:
        self._players_waiting += 1
        try:
            async with asyncio.timeout(self._limits.deadline_seconds):
                try:
                    return await station.supervisor.write(order, customer)
                except WorkerFailedError:
                    if station is self._stations.active:
                        raise
                    # A player should not pay for a trial or a promotion that goes wrong.
                    return await self._stations.active.supervisor.write(order, customer)
        finally:
            self._players_waiting -= 1
            self._last_wait_ended = time.monotonic()

    async def _keep_stocked(self) -> NoReturn:
        """Go round the shelves until a round adds nothing, then sleep until the next order."""
        while True:
            if not self._may_lack.is_set():
                await self._may_lack.wait()
                await asyncio.sleep(self._limits.quiet_seconds)  # let that order's reply go first
            self._may_lack.clear()
            for station in self._stations.in_service:
                for shelf in station.pool.wanting():
                    await self._refill(station, shelf)

    async def _refill(self, station: Station, shelf: Shelf) -> None:
        while station in self._stations.in_service and not self._is_idle(station):  # noqa: ASYNC110
            await asyncio.sleep(self._limits.quiet_seconds)
        with suppress(WorkerBusyError, WorkerFailedError):
            # What screening held back has no community to review it, and is dropped.
            texts = (await station.supervisor.write(station.pool.refill_order(shelf))).texts
            if texts:
                station.pool.add(shelf, texts)
                self._may_lack.set()

    def _is_idle(self, station: Station) -> bool:
        is_quiet = time.monotonic() - self._last_wait_ended >= self._limits.quiet_seconds
        return is_quiet and not self._players_waiting and station.supervisor.ready is not None


@contextmanager
def open_kitchen(
    registry: Registry, command: WorkerCommand, pool: Path, limits: Limits
) -> Iterator[Kitchen]:
    """Ready texts can be served from here on; anything else, once `run` is running."""
    with closing(PoolFile(pool)) as file:
        stations = Stations(registry, command, file, limits)
        yield Kitchen(stations, limits)
    # A script may end on the failed order, before `run` has had the time to raise this.
    if fatal := stations.active.supervisor.fatal:
        raise fatal
