"""What the chat benchmarks share: a home of their own, and the program running in it."""

import asyncio
import os
import shutil
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, chdir
from functools import wraps
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

from benchmarks.figures import Figure
from bot.home import Home
from bot.spanish import console, faults
from tests.bot.support import specs, waiting
from tests.bot.support.fake_discord import FakeDiscord
from tests.bot.support.fake_telegram import FakeTelegram
from tests.bot.support.loopback import Shown
from tests.bot.support.program import ended, started

FakePlatform = FakeDiscord | FakeTelegram

PLATFORMS: dict[str, type[FakePlatform]] = {"Discord": FakeDiscord, "Telegram": FakeTelegram}
# The loopback servers notice an update, and then its reply, up to this late.
POLL_SECONDS = 0.001
# Longer than the pause before a refill.
IDLE_SECONDS = 1.5

newcomers = count(1000)
"""Ids for players and communities, whom no quota holds back."""

_FAULTS = [console.NO_BUTTONS, *(text for name, text in vars(faults).items() if name.isupper())]
_full_pool = bytearray()


def benchmark(
    measure: Callable[[Home], Coroutine[object, None, list[Figure]]],
) -> Callable[[], list[Figure]]:
    """Run it away from the user's own settings and state, with a full pool of ready texts."""

    @wraps(measure)
    def run() -> list[Figure]:
        own = ("TABERNA_", "DISCORD_", "TELEGRAM_")
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith(own)
        }
        with TemporaryDirectory() as folder, chdir(folder):
            home = Home(Path(folder, "home"))
            environment |= {"TABERNA_HOME": str(home.path), "TABERNA_DEVICE": "cpu"}
            with (
                patch.dict(os.environ, environment, clear=True),
                patch.object(waiting, "POLL_SECONDS", POLL_SECONDS),
                patch.object(specs, "SPECS", Path(folder)),  # checking payloads takes milliseconds
            ):
                asyncio.run(stock(home))
                return asyncio.run(measure(home))

    return run


async def stock(home: Home) -> None:
    """Leave nothing in the home but a full pool, which the bot has to fill only once."""
    if not _full_pool:
        async with serving(FakeDiscord) as (_, bot):
            await until_idle(bot)
        _full_pool.extend(home.pool.read_bytes())
    shutil.rmtree(home.path, ignore_errors=True)
    home.path.mkdir()
    home.pool.write_bytes(_full_pool)


@asynccontextmanager
async def serving(fake: type[FakePlatform]) -> AsyncIterator[tuple[FakePlatform, psutil.Process]]:
    """The program on one platform, from when its worker has written a text."""
    async with fake().running() as platform, started(**platform.settings) as process:
        await order(platform, "bebida", tema="dragón")
        yield platform, psutil.Process(process.pid)
        process.terminate()
        await ended(process)


async def order(platform: FakePlatform, name: str, **options: object) -> Shown:
    return served(await platform.ask(name, next(newcomers), next(newcomers), **options))


def served(shown: Shown) -> Shown:
    """A quick refusal must not pass for a quick answer."""
    if any(fault in shown.text for fault in _FAULTS):
        raise RuntimeError(f"The bot answered: {shown.text}")
    return shown


async def timed(work: Awaitable[object]) -> float:
    """In milliseconds."""
    start = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - start)


async def until_idle(bot: psutil.Process) -> None:
    [worker] = bot.children()
    before = None
    while before != (before := cpu_seconds(worker)):  # noqa: ASYNC110
        await asyncio.sleep(IDLE_SECONDS)


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system
