"""Has recaps made in a child process, since a thread would hold up the bot through the GIL."""

import asyncio
import logging
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Awaitable, Callable, Hashable
from pathlib import Path

from bot.serving.supervisor import WorkerFailedError
from bot.serving.waiting_line import WorkerBusyError
from model.orders import HouseRules
from model.protocol import encode
from model.recap.worker import Recap

log = logging.getLogger(__name__)

# Each of them holds their notes in memory.
MAX_CUSTOMERS = 8
DEADLINE_SECONDS = 90


def scribe_command(bundle: Path) -> list[str]:
    return [sys.executable, "-P", "-m", "model.recap.worker", str(bundle)]


class Scribe:
    """Makes one recap at a time, and takes one at a time from each customer."""

    def __init__(self) -> None:
        self._customers: set[Hashable] = set()
        self._turn = asyncio.Lock()

    async def recap(
        self,
        fetch: Callable[[], Awaitable[bytes]],
        bundle: Path,
        house: HouseRules,
        customer: Hashable,
    ) -> Recap:
        """Raises WorkerBusyError before fetching the notes, WorkerFailedError or TimeoutError."""
        if customer in self._customers or len(self._customers) == MAX_CUSTOMERS:
            raise WorkerBusyError
        self._customers.add(customer)
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                request = encode(house) + await fetch()
                async with self._turn:
                    return await _run(scribe_command(bundle), request)
        finally:
            self._customers.remove(customer)


async def _run(command: list[str], request: bytes) -> Recap:
    # A traceback could quote the notes, and Ctrl-C is meant for the bot alone.
    process = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, process_group=0
    )
    try:
        output, _ = await process.communicate(request)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        log.error("A recap's process ended with status %d", process.returncode)
        raise WorkerFailedError
    return Recap.model_validate_json(output)
