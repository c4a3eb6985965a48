"""Every command and its main buttons: through each front, and on a very large database."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median
from unittest.mock import patch

from benchmarks.chat.history import add_history
from benchmarks.chat.rig import PLATFORMS, benchmark, order, serving, stock
from benchmarks.chat.seats import ConsoleSeat, PlatformSeat, Seat
from benchmarks.figures import Figure
from bot.app import serve
from bot.concurrency import race
from bot.home import Home
from bot.messages import Caller, Community, Platform
from bot.serving import Limits, open_kitchen
from bot.serving.supervisor import worker_command
from bot.settings import Settings
from bot.spanish import collection, menu, orders, privacy, review
from bot.store.cases import OPERATOR
from bot.store.database import Database
from tests.bot.support.fake_discord import FakeDiscord
from tests.bot.support.loopback import COMMUNITY, PLAYER
from tests.bot.support.program import started

ROUNDS = 3
PLAYERS_PER_TABLE = 5
USUAL_HISTORY = 500
MILLION = 1_000_000
NOTE = "El día {} el grupo llegó a la posada, y Aldara preguntó allí por el mapa robado."
SIZES = {"usual size": 1, "ten times usual": 10}
CALLERS = {
    "Discord": Caller(Community(Platform.DISCORD, COMMUNITY), PLAYER),
    "Telegram": Caller(Community(Platform.TELEGRAM, -COMMUNITY), PLAYER),
    "console": OPERATOR,
}


async def tour(seat: Seat, size: int) -> dict[str, float]:
    """The median milliseconds of each step."""
    blocked = ", ".join(f"palabra{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(4 * size))
    await seat.ask("ajustes", "with changes", cupo_jugador=60, cupo_chat=300, bloquear=blocked)
    for _ in range(ROUNDS):
        await _play(seat, size)
        await _prepare(seat)
        await _keep_house(seat)
    await seat.press(await seat.ask("olvidar"), privacy.FORGET)
    return {step: median(times) for step, times in seat.milliseconds.items()}


async def _play(seat: Seat, size: int) -> None:
    await seat.ask("bebida", cantidad=size)
    await seat.ask("bebida", "with a theme", cantidad=size, tema="dragón")
    drink = await seat.press(await seat.ask("bebida", "for one"), orders.AGAIN)
    for action in orders.LIKE, collection.KEEP, review.REPORT:
        await seat.press(drink, action)
    secret = await seat.ask("bebida", "in secret", secreto="sí")
    await seat.press(secret, orders.REVEAL, "press_for_message")
    await seat.ask("mejores")
    await seat.ask("ayuda")
    await seat.ask("chiste", tema="enano")
    await seat.ask("tabernero", frase="¿algún rumor?")
    await seat.ask("resumen", texto=" ".join(NOTE.format(day) for day in range(4 * size)))


async def _prepare(seat: Seat) -> None:
    tavern = await seat.press(await seat.ask("menu"), menu.REROLL, "press_for_edit", number=1)
    await seat.press(tavern, collection.KEEP_MENU)
    await seat.press(tavern, menu.PRINT, "press_for_message")
    await seat.press(await seat.ask("coleccion"), collection.FORWARD, "press_for_edit")
    await seat.ask("coleccion", "buscar", buscar="sabe")
    await seat.ask("coleccion", "azar", azar="bebida")
    await seat.ask("exportar", formato="foundry")


async def _keep_house(seat: Seat) -> None:
    await seat.ask("ajustes")
    await seat.press(await seat.ask("revisar"), review.REMOVE)
    await seat.ask("privacidad")


@benchmark
async def through_each_front(home: Home) -> list[Figure]:
    """Size is that of an order, the word list, the notes, and the table's past."""
    figures = []
    for label, size in SIZES.items():
        for front, caller in CALLERS.items():
            await stock(home)
            await add_history(home, _table(caller), size * USUAL_HISTORY)
            steps = await _tour_at(front, size)
            figures += [Figure(f"{step}, {front}, {label}", ms, "ms") for step, ms in steps.items()]
    return figures


async def _tour_at(front: str, size: int) -> dict[str, float]:
    if front in PLATFORMS:
        async with serving(PLATFORMS[front]) as (platform, _):
            return await tour(PlatformSeat(platform), size)
    async with started("chat") as process:
        await ConsoleSeat(process).ask("bebida", tema="dragón")  # until the worker has loaded
        return await tour(ConsoleSeat(process), size)


@benchmark
async def on_a_million_texts(home: Home) -> list[Figure]:
    """The time that each step spends in the database. Every table is ten times the usual size."""
    others = range(1, MILLION // (10 * USUAL_HISTORY))
    hosts = [CALLERS["Discord"], *(Caller(Community(Platform.DISCORD, n), 10 * n) for n in others)]
    await add_history(home, [caller for host in hosts for caller in _table(host)], MILLION)
    async with FakeDiscord().running() as discord:
        settings = Settings(**{name.lower(): value for name, value in discord.settings.items()})
        command = partial(worker_command, device=settings.taberna_device)
        kitchen = open_kitchen(settings.registry, command, home.pool, Limits(refill_texts=0))
        with _database_clock() as clock:

            async def visit() -> dict[str, float]:
                await order(discord, "bebida", tema="dragón")
                return await tour(PlatformSeat(discord, clock), size=10)

            visiting = asyncio.create_task(visit())
            bot = serve(settings, kitchen, asyncio.Event(), console=False, clock=time.time)
            await race(bot, visiting)
    steps = visiting.result().items()
    return [Figure(f"A million texts: {step}", ms, "ms", "under 20") for step, ms in steps]


def _table(host: Caller) -> list[Caller]:
    return [Caller(host.community, host.player + seat) for seat in range(PLAYERS_PER_TABLE)]


@contextmanager
def _database_clock() -> Iterator[Callable[[], float]]:
    """A clock that runs only while the bot is waiting for its database."""
    seconds, waiting, since = 0.0, 0, 0.0

    def timing(method: Callable[..., Awaitable[object]]) -> Callable[..., Awaitable[object]]:
        async def timed(*arguments: object) -> object:
            nonlocal seconds, waiting, since
            since = since if waiting else time.perf_counter()
            waiting += 1
            try:
                return await method(*arguments)
            finally:
                waiting -= 1
                seconds += 0 if waiting else time.perf_counter() - since

        return timed

    with ExitStack() as patches:
        for name in "read", "write", "scrub":
            patches.enter_context(patch.object(Database, name, timing(getattr(Database, name))))
        yield lambda: seconds
