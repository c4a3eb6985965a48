"""The bot's side of a worker process: starting it, feeding it batches, and replacing it."""

import asyncio
import logging
import sys
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn

from pydantic import ValidationError

from bot.concurrency import Backoff, race, settle, uninterrupted
from bot.errors import FatalError
from bot.serving.limits import Limits
from bot.serving.waiting_line import Job, WaitingLine
from model.orders import Delivery, Order
from model.protocol import Batch, Failed, Ready, Written, decode_opening, encode

log = logging.getLogger(__name__)

MAX_LINE_BYTES = 2**24


class WorkerFailedError(Exception):
    """The worker died, hung or refused the order. The cause is already in the log."""


def worker_command(bundle: Path, device: str) -> list[str]:
    # -P keeps a folder named `model` in the current directory from shadowing ours.
    return [sys.executable, "-P", "-m", "model.worker", str(bundle), device]


class Supervisor:
    """Takes orders at any time, and has them written for as long as `run` is running."""

    def __init__(
        self, command: Sequence[str], limits: Limits, device: asyncio.Lock | None = None
    ) -> None:
        """Workers that share a `device` lock write one at a time, which is faster than at once."""
        self._command = command
        self._limits = limits
        self._device = device or asyncio.Lock()
        self._line = WaitingLine(limits)
        self._owed: set[Job] = set()
        self._has_work = asyncio.Event()
        self._backoff = Backoff(first=0.25, longest=30)
        self._outage: str | None = None
        self._has_tried = asyncio.Event()
        self.ready: Ready | None = None
        """What the worker said when it last loaded."""
        self.fatal: FatalError | None = None
        """Why it never will."""

    async def write(self, order: Order, customer: Hashable = None) -> Delivery:
        """Raises WorkerBusyError at once, or WorkerFailedError."""
        if self._outage:
            raise WorkerFailedError(self._outage)
        job = Job(order, customer, asyncio.get_running_loop().create_future())
        self._line.join(job)
        self._owed.add(job)
        self._has_work.set()
        try:
            return await job.delivery
        finally:
            self._line.leave(job)
            self._owed.remove(job)

    async def loading_fault(self) -> str | None:
        """Wait for the first worker to load, and say why if it cannot."""
        await self._has_tried.wait()
        return self._outage

    async def finish(self) -> None:
        """Wait for the orders in hand."""
        if self._owed:
            await asyncio.wait([job.delivery for job in self._owed])

    async def run(self) -> NoReturn:
        """Keep a worker alive until cancelled. Raises FatalError if the model never loads."""
        try:
            while True:
                fault = await self._run_process()
                pause = self._backoff.next_pause()
                log.warning("The worker %s; restarting it in %g s", fault, pause)
                await asyncio.sleep(pause)
        finally:
            self._turn_away("it has stopped")

    async def _run_process(self) -> str:
        """Serve from one process for as long as it lasts, and return what went wrong with it."""
        process = await asyncio.create_subprocess_exec(
            *self._command,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=MAX_LINE_BYTES,
            start_new_session=True,  # Ctrl-C is meant for the bot alone
        )
        assert process.stdin
        assert process.stdout
        try:
            await self._await_opening(process.stdout)
            await race(self._feed(process.stdin, process.stdout), process.wait())
        except WorkerFailedError as error:
            return f"could not start: {error}"
        except TimeoutError:
            return "hung"
        except (EOFError, ValidationError):
            return "died"
        finally:
            # Closing its input stops a healthy worker; the signal stops any other.
            process.stdin.close()
            await uninterrupted(_reap(process))
        return "died"

    async def _await_opening(self, replies: asyncio.StreamReader) -> None:
        try:
            async with asyncio.timeout(self._limits.load_seconds):
                opening = decode_opening(await replies.readuntil())
        except (TimeoutError, EOFError):
            self._turn_away("it died or hung while loading")
            raise WorkerFailedError(self._outage) from None
        if isinstance(opening, Failed):
            self._turn_away(opening.reason)
            if self.ready:
                raise WorkerFailedError(opening.reason)
            self.fatal = FatalError(opening.reason)
            raise self.fatal
        self.ready, self._outage = opening, None
        self._has_tried.set()
        self._backoff.reset()
        log.info("Model %s is ready on %s", opening.model, opening.device)

    async def _feed(self, orders: asyncio.StreamWriter, replies: asyncio.StreamReader) -> NoReturn:
        while True:
            while self._line:
                async with self._device:
                    if jobs := self._line.take_batch():
                        await self._exchange(jobs, orders, replies)
            self._has_work.clear()
            await self._has_work.wait()

    async def _exchange(
        self, jobs: Sequence[Job], orders: asyncio.StreamWriter, replies: asyncio.StreamReader
    ) -> None:
        try:
            orders.write(encode(Batch(orders=[job.order for job in jobs])))
            async with asyncio.timeout(self._limits.batch_seconds):
                written = Written.model_validate_json(await replies.readuntil())
            for job, result in zip(jobs, written.results, strict=True):
                if isinstance(result, Failed):
                    log.warning("The model refused an order: %s", result.reason)
                    _fail([job], result.reason)
                else:
                    settle(job.delivery, result)
        finally:
            _fail(jobs, "it died or hung")

    def _turn_away(self, reason: str) -> None:
        """Fail every order at once, until a worker has loaded."""
        self._outage = reason
        self._has_tried.set()  # first, so that the orders' owners wake to find another model
        _fail(self._owed, reason)


def _fail(jobs: Iterable[Job], reason: str) -> None:
    for job in jobs:
        settle(job.delivery, WorkerFailedError(reason))


async def _reap(process: asyncio.subprocess.Process) -> None:
    try:
        await asyncio.wait_for(process.wait(), timeout=1)
    except TimeoutError:
        process.kill()
        await process.wait()
