"""What the program costs: time to start, memory, and CPU when there is nothing to do."""

import asyncio
from statistics import median

import psutil

from benchmarks.chat.rig import PLATFORMS, benchmark, cpu_seconds, order, timed, until_idle
from benchmarks.figures import Figure
from bot.home import Home
from tests.bot.support.fake_discord import FakeDiscord
from tests.bot.support.fake_telegram import FakeTelegram
from tests.bot.support.program import started, taberna

RUNS = 3
REST_SECONDS = 5


@benchmark
async def start(_: Home) -> list[Figure]:
    async def piped(*arguments: str, typed: str = "") -> None:
        (await taberna(*arguments, typed=typed)).check_returncode()

    async def first_answer(name: str) -> float:
        async with PLATFORMS[name]().running() as platform, started(**platform.settings):
            return await timed(order(platform, "bebida"))

    runs = {
        ("taberna --help", "under 300"): lambda: timed(piped("--help")),
        ("First /bebida, Discord", "under 2000"): lambda: first_answer("Discord"),
        ("First /bebida, Telegram", "under 2000"): lambda: first_answer("Telegram"),
        ("/bebida from a pipe", "under 2000"): lambda: timed(piped("chat", typed="/bebida")),
        ("/bebida dragón from a pipe", ""): lambda: timed(piped("chat", typed="/bebida dragón")),
    }
    return [
        Figure(f"Start: {name}", median([await run() for _ in range(RUNS)]), "ms", target)
        for (name, target), run in runs.items()
    ]


@benchmark
async def at_rest(_: Home) -> list[Figure]:
    """On both platforms, after the largest batch that chat can order."""
    async with (
        FakeDiscord().running() as discord,
        FakeTelegram().running() as telegram,
        started(**discord.settings, **telegram.settings) as process,
    ):
        await order(telegram, "menu")
        await asyncio.gather(*(order(discord, "bebida", tema="mar", cantidad=10) for _ in range(3)))
        bot = psutil.Process(process.pid)
        await until_idle(bot)
        [worker] = bot.children()
        before = cpu_seconds(bot) + cpu_seconds(worker)
        await asyncio.sleep(REST_SECONDS)
        used = cpu_seconds(bot) + cpu_seconds(worker) - before
        return [
            Figure("Memory: bot", bot.memory_info().rss / 1e6, "MB", "under 150"),
            Figure("Memory: worker", worker.memory_info().rss / 1e6, "MB", "under 600"),
            Figure("CPU when idle, of one core", 100 * used / REST_SECONDS, "%", "0"),
        ]
