"""How long players wait for texts, from the platform's update to the bot's reply."""

import asyncio
from statistics import median, quantiles

from benchmarks.chat.rig import (
    PLATFORMS,
    benchmark,
    newcomers,
    order,
    served,
    serving,
    stock,
    timed,
)
from benchmarks.figures import Figure
from bot.home import Home
from tests.bot.support.fake_discord import FakeDiscord

TABLES = 5
# The tables order most of the 100 drinks that are ready, but never wait for the worker.
ROUNDS = 18
# About the 30 messages a second that Telegram allows a bot. The pool refills meanwhile.
PAUSE_SECONDS = 0.025
THEMED = 30
MENUS = 9
CROWD = 50
THEMES = ("dragón", "pirata", "luna", "enano", "volcán", "miel", "bruja", "invierno", "mar", "oro")


@benchmark
async def from_the_pool(home: Home) -> list[Figure]:
    figures = []
    for name, fake in PLATFORMS.items():
        await stock(home)
        waits = []
        async with serving(fake) as (platform, _):
            for table in [next(newcomers) for _ in range(TABLES)] * ROUNDS:
                asking = asyncio.ensure_future(platform.ask("bebida", table, next(newcomers)))
                waits.append(await timed(asking))
                served(asking.result())
                await asyncio.sleep(PAUSE_SECONDS)
        figures += [
            Figure(f"/bebida, median, {name}", median(waits), "ms"),
            Figure(f"/bebida, p95, {name}", quantiles(waits, n=20)[-1], "ms", "under 20"),
        ]
    return figures


@benchmark
async def from_the_worker(_: Home) -> list[Figure]:
    async with serving(FakeDiscord) as (discord, _bot):
        themed = [await timed(order(discord, "bebida", tema="dragón")) for _ in range(THEMED)]
        menus = [await timed(order(discord, "menu", tema="piratas")) for _ in range(MENUS)]
        plain_menus = [await timed(order(discord, "menu")) for _ in range(MENUS)]
    return [
        Figure("/bebida dragón, median", median(themed), "ms"),
        Figure("/menu, slowest", max(plain_menus), "ms", "under 1500"),
        Figure("/menu piratas, slowest", max(menus), "ms", "under 1500"),
    ]


@benchmark
async def fifty_at_once(_: Home) -> list[Figure]:
    themes = [THEMES[number % len(THEMES)] for number in range(CROWD)]
    async with serving(FakeDiscord) as (discord, _bot):
        table = next(newcomers)
        drink = await discord.ask("bebida", table, tema="dragón")

        async def vote() -> float:
            await asyncio.sleep(PAUSE_SECONDS)
            return await timed(discord.press(drink, "👍", community=table, player=next(newcomers)))

        async def crowd() -> None:
            exchanges = [
                await discord.start_command("bebida", next(newcomers), next(newcomers), tema=theme)
                for theme in themes
            ]
            for exchange in exchanges:
                served(await exchange.reply())

        in_turn = sum([await timed(order(discord, "bebida", tema=theme)) for theme in themes])
        at_once = await timed(crowd())
        calm = [await vote() for _ in range(20)]
        rush, rushed = asyncio.create_task(crowd()), []
        while not rush.done():
            rushed.append(await vote())
        rush.result()
    return [
        Figure("Fifty themed, in turn", CROWD * 1000 / in_turn, "texts/s"),
        Figure("Fifty themed, at once", CROWD * 1000 / at_once, "texts/s"),
        Figure("Fifty themed, at once against in turn", in_turn / at_once, "x", "2"),
        Figure("A vote, median, with the bot idle", median(calm), "ms"),
        Figure("A vote, median, during fifty themed", median(rushed), "ms"),
        Figure("A vote, slowest, during fifty themed", max(rushed), "ms"),
    ]
