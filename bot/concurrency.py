"""Small asyncio tools shared by the worker's supervisor, the store and the fronts."""

import asyncio
from collections.abc import Awaitable, Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


async def cancel(*tasks: asyncio.Future[Any]) -> None:
    """Cancel tasks, and wait for them to clean up."""
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def race(*contenders: Awaitable[object]) -> None:
    """Wait for the first to end, cancel the rest, and raise what the first raised."""
    tasks = [asyncio.ensure_future(contender) for contender in contenders]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await cancel(*tasks)
    for task in done:
        task.result()


async def uninterrupted(clean_up: Coroutine[object, None, None]) -> None:
    """Run to the end, and only then pass on any cancellation that came meanwhile."""
    task = asyncio.create_task(clean_up)
    cancellation = None
    while not task.done():
        try:
            await asyncio.shield(task)
        except asyncio.CancelledError as error:
            cancellation = error
    if cancellation:
        raise cancellation


def settle(future: asyncio.Future[T], outcome: T | Exception) -> None:
    """Hand over a result or an error, unless nobody is waiting for it any more."""
    if future.done():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)


class InFlight:
    """Tasks that run on their own, but have to finish before the program ends."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()

    def start(self, work: Coroutine[object, None, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def finish(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)


class Backoff:
    """Pauses, in seconds, that double from `first` up to `longest`."""

    def __init__(self, first: float, longest: float) -> None:
        self._first = self._pause = first
        self._longest = longest

    def next_pause(self) -> float:
        pause, self._pause = self._pause, min(2 * self._pause, self._longest)
        return pause

    def reset(self) -> None:
        self._pause = self._first
