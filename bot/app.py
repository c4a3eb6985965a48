"""Putting the parts together, and taking them apart in order."""

import asyncio
import logging
import signal
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from bot.concurrency import cancel, race
from bot.fronts.lifecycle import Front, PlatformFront, Platforms
from bot.home import Home
from bot.logs import start_logging
from bot.serving import Kitchen, Limits, open_kitchen
from bot.serving.supervisor import worker_command
from bot.settings import Settings
from bot.store.database import open_database
from bot.tavern import Tavern

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run(settings: Settings, console: bool) -> None:
    """Serve the console, or else every platform that has a token, until told to stop."""
    start_logging(settings.tokens, logging.WARNING if console else logging.INFO)
    command = partial(worker_command, device=settings.taberna_device)
    # A script's commands come one after another, and would only wait behind the refills.
    limits = Limits(refill_texts=0) if console and not sys.stdin.isatty() else Limits()

    async def main() -> None:
        kitchen = open_kitchen(settings.registry, command, Home(settings.taberna_home).pool, limits)
        await serve(settings, kitchen, _stop_on_signal(), console=console, clock=time.time)

    asyncio.run(main())


async def serve(
    settings: Settings,
    closed_kitchen: AbstractContextManager[Kitchen],
    stop: asyncio.Event,
    *,
    console: bool,
    clock: Callable[[], float],
) -> None:
    """Once `stop` is set, finish the work in hand and return."""
    home = Home(settings.taberna_home)
    with home.claim(), closed_kitchen as kitchen:
        key = home.load_key()
        async with open_database(home.database) as database:
            tavern = Tavern(kitchen, database, key, settings, clock)
            await tavern.open()
            front = _console(tavern, home) if console else _platforms(tavern, home, settings, clock)
            background = asyncio.create_task(race(kitchen.run(), tavern.run()))
            try:
                await race(front.listen(), stop.wait(), asyncio.shield(background))
            finally:
                tavern.close()
                await front.close()
                await cancel(background)


def _stop_on_signal() -> asyncio.Event:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def on_signal() -> None:
        log.info("Finishing the work in hand; a second signal stops at once")
        for number in STOP_SIGNALS:
            loop.remove_signal_handler(number)
            signal.signal(number, signal.SIG_DFL)
        stop.set()

    for number in STOP_SIGNALS:
        loop.add_signal_handler(number, on_signal)
    return stop


# Each front's library takes a while to import, so only those in use are loaded.


def _console(tavern: Tavern, home: Home) -> Front:
    from bot.fronts.console.front import ConsoleFront

    return ConsoleFront(tavern, home.console_history)


def _platforms(tavern: Tavern, home: Home, settings: Settings, clock: Callable[[], float]) -> Front:
    fronts: list[PlatformFront] = []
    if token := settings.discord_token:
        from bot.fronts.discord.front import DiscordFront

        fronts.append(DiscordFront(tavern, settings, token, home.discord_commands))
    if token := settings.telegram_token:
        from bot.fronts.telegram.front import TelegramFront

        fronts.append(TelegramFront(tavern, settings, token, clock))
    return Platforms(fronts)
