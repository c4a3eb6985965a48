"""Where the commands take their orders."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import NoReturn

from bot.serving.supervisor import Limits, Supervisor
from model.bundle import read_manifest
from model.orders import Delivery, Order
from model.screening import Screen


class Kitchen:
    def __init__(self, bundle: Path, command: Sequence[str], limits: Limits) -> None:
        self.kinds = read_manifest(bundle).kinds
        self.screen = Screen(bundle)
        self._supervisor = Supervisor(command, limits)

    async def write(self, order: Order, customer: Hashable) -> Delivery:
        """Raises WorkerBusyError at once, WorkerFailedError, or TimeoutError at the deadline."""
        return await self._supervisor.write(order)

    async def run(self) -> NoReturn:
        await self._supervisor.run()
