"""The models in service. They follow the registry without dropping an order."""

import asyncio
import logging
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from bot.concurrency import cancel
from bot.serving.limits import Limits
from bot.serving.pool import Pool
from bot.serving.pool_file import PoolFile
from bot.serving.supervisor import Supervisor, WorkerFailedError
from model.bundle import Manifest, verify
from model.errors import BundleError
from model.orders import Order
from model.registry import Lineup, Registry
from model.screening import Screen
from model.taste import Taste

log = logging.getLogger(__name__)

WorkerCommand = Callable[[Path], Sequence[str]]


@dataclass(eq=False)
class Station:
    """One model, with a worker process of its own, so that a bad one cannot harm a good one."""

    bundle: Path
    manifest: Manifest
    screen: Screen
    pool: Pool
    supervisor: Supervisor


class Stations:
    def __init__(
        self, registry: Registry, command: WorkerCommand, file: PoolFile, limits: Limits
    ) -> None:
        """Raises BundleError if the active model is missing or damaged, as are all before it."""
        self._registry = registry
        self._command = command
        self._file = file
        self._limits = limits
        self._device = asyncio.Lock()
        self._running: dict[Station, asyncio.Task[NoReturn]] = {}
        self._trial_share = 0.0
        self.trial: Station | None = None
        history = () if registry.override else registry.state().history
        self._earlier = list(map(registry.folder, history))
        self.active = self._prepare_or_go_back(registry.active())
        self.kinds = self.active.manifest.kinds
        """Fixed at the start, like the commands that the platforms are told of."""

    @property
    def in_service(self) -> list[Station]:
        return [self.active, self.trial] if self.trial else [self.active]

    def choose(self) -> Station:
        return self.trial if self.trial and random.random() < self._trial_share else self.active

    async def run(self, on_change: Callable[[], None]) -> NoReturn:
        """Raises FatalError if neither the active model nor any before it loads."""
        followed: Lineup | str | None = None
        try:
            await self._start_or_go_back()
            while True:
                if (wanted := self._read_registry()) != followed:
                    followed = wanted
                    await self._follow(wanted)
                    on_change()
                ended, _ = await asyncio.wait(
                    self._running.values(),
                    timeout=self._limits.registry_seconds,
                    return_when=asyncio.FIRST_COMPLETED,
                )
                for task in ended:
                    task.result()
        finally:
            await cancel(*self._running.values())

    def _prepare_or_go_back(self, bundle: Path) -> Station:
        try:
            return self._prepare(bundle)
        except BundleError as error:
            if not self._earlier:
                raise
            return self._go_back(bundle, str(error))

    async def _start_or_go_back(self) -> None:
        self._start(self.active)
        while self._earlier and (fault := await self.active.supervisor.loading_fault()):
            failed, self.active = self.active, self._go_back(self.active.bundle, fault)
            self._start(self.active)
            await cancel(self._running.pop(failed))

    def _go_back(self, failed: Path, fault: str) -> Station:
        """A promotion that the running bot refused must not stop the next one from starting."""
        earlier = self._earlier.pop()
        log.error("Not serving %s: %s; going back to %s", failed, fault, earlier)
        return self._prepare_or_go_back(earlier)

    def _read_registry(self) -> Lineup | str:
        try:
            return self._registry.lineup()
        except (BundleError, OSError) as error:
            return str(error)

    async def _follow(self, wanted: Lineup | str) -> None:
        if isinstance(wanted, str):
            log.error("The models stay as they are: %s", wanted)
            return
        self.active = await self._bring_in(wanted.active) or self.active
        self.trial = await self._bring_in(wanted.trial) if wanted.trial else None
        self._trial_share = wanted.trial_share
        for station in self._running.keys() - self.in_service:
            await station.supervisor.finish()
            await cancel(self._running.pop(station))
        self._file.keep_only([station.manifest.id for station in self.in_service])
        log.info("Serving %s", " and, on trial, ".join(s.manifest.id for s in self.in_service))

    async def _bring_in(self, bundle: Path) -> Station | None:
        """The station that has this bundle already, or a new one that has proved it can write."""
        for station in self._running:
            if station.bundle == bundle:
                return station
        try:
            station = self._prepare(bundle)
            if missing := set(self.kinds) - set(station.manifest.kinds):
                raise BundleError(f"it lacks {min(missing)}; a restart would drop that command")
            self._start(station)
            if not (await station.supervisor.write(Order(kind=self.kinds[0]))).texts:
                raise BundleError("it wrote nothing that passes the quality checks")
        except (BundleError, WorkerFailedError) as error:
            log.error("Not serving %s: %s", bundle, error)
            return None
        return station

    def _prepare(self, bundle: Path) -> Station:
        manifest, screen = verify(bundle), Screen(bundle)
        pool = Pool(manifest, screen, Taste.load(bundle), self._file, self._limits)
        supervisor = Supervisor(self._command(bundle), self._limits, self._device)
        return Station(bundle, manifest, screen, pool, supervisor)

    def _start(self, station: Station) -> None:
        self._running[station] = asyncio.create_task(station.supervisor.run())
