"""The bot's side of the worker process: its queue, batches, deadlines and restarts."""

import asyncio
import logging
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from pydantic import ValidationError

from bot.concurrency import Backoff, race, settle
from bot.errors import FatalError
from model.orders import Delivery, Order
from model.protocol import Batch, Failed, Ready, Written, decode_opening, encode

log = logging.getLogger(__name__)

MAX_LINE_BYTES = 2**24


class WorkerBusyError(Exception):
    """The queue is full."""


class WorkerFailedError(Exception):
    """The worker died, hung or refused the order. The cause is already in the log."""


@dataclass(frozen=True)
class Limits:
    queued_texts: int = 300
    """What two cores write in about half the deadline."""
    batch_texts: int = 20
    """Larger batches would keep a lone drink waiting for seconds."""
    deadline_seconds: float = 60
    batch_seconds: float = 45
    load_seconds: float = 180


@dataclass(eq=False)
class _Job:
    order: Order
    delivery: asyncio.Future[Delivery]


def worker_command(bundle: Path, device: str) -> list[str]:
    # -P keeps a folder named `model` in the current directory from shadowing ours.
    return [sys.executable, "-P", "-m", "model.worker", str(bundle), device]


class Supervisor:
    """Takes orders at any time, and has them written for as long as `run` is running."""

    def __init__(self, command: Sequence[str], limits: Limits) -> None:
        self._command = command
        self._limits = limits
        self._queue: list[_Job] = []
        self._has_work = asyncio.Event()
        self._backoff = Backoff(first=0.25, longest=30)
        self._has_stopped = False
        self.ready: Ready | None = None
        """What the worker said when it last loaded."""

    async def write(self, order: Order) -> Delivery:
        """Raises WorkerBusyError at once, WorkerFailedError, or TimeoutError at the deadline."""
        if self._has_stopped:
            raise WorkerFailedError("it has stopped")
        if sum(job.order.count for job in self._queue) + order.count > self._limits.queued_texts:
            raise WorkerBusyError
        job = _Job(order, asyncio.get_running_loop().create_future())
        self._queue.append(job)
        self._has_work.set()
        try:
            async with asyncio.timeout(self._limits.deadline_seconds):
                return await job.delivery
        finally:
            if job in self._queue:
                self._queue.remove(job)

    async def run(self) -> NoReturn:
        """Keep a worker alive until cancelled. Raises FatalError if the model never loads."""
        try:
            while True:
                fault = await self._run_process()
                pause = self._backoff.next_pause()
                log.warning("The worker %s; restarting it in %g s", fault, pause)
                await asyncio.sleep(pause)
        finally:
            self._has_stopped = True
            _fail(self._queue, "it has stopped")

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
            _fail(self._queue, "it could not start")
            return f"could not start: {error}"
        except TimeoutError:
            return "hung"
        except (EOFError, ValidationError):
            return "died"
        finally:
            # Closing its input stops a healthy worker; the signal stops any other.
            process.stdin.close()
            await _reap(process)
        return "died"

    async def _await_opening(self, replies: asyncio.StreamReader) -> None:
        async with asyncio.timeout(self._limits.load_seconds):
            line = await replies.readline()
        if not line:
            raise WorkerFailedError("it died while loading")
        opening = decode_opening(line)
        if isinstance(opening, Failed):
            raise (WorkerFailedError if self.ready else FatalError)(opening.reason)
        self.ready = opening
        self._backoff.reset()
        log.info("Model %s is ready on %s", opening.model, opening.device)

    async def _feed(self, orders: asyncio.StreamWriter, replies: asyncio.StreamReader) -> NoReturn:
        while True:
            jobs = await self._take_batch()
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

    async def _take_batch(self) -> list[_Job]:
        """The oldest order, and as many of those behind it as fit."""
        while not self._queue:
            self._has_work.clear()
            await self._has_work.wait()
        jobs = [self._queue.pop(0)]
        room = self._limits.batch_texts - jobs[0].order.count
        while self._queue and self._queue[0].order.count <= room:
            jobs.append(self._queue.pop(0))
            room -= jobs[-1].order.count
        return jobs


def _fail(jobs: Sequence[_Job], reason: str) -> None:
    for job in jobs:
        settle(job.delivery, WorkerFailedError(reason))


async def _reap(process: asyncio.subprocess.Process) -> None:
    try:
        await asyncio.wait_for(process.wait(), timeout=1)
    except TimeoutError:
        process.kill()
        await process.wait()
