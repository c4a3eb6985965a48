"""Votes a second, each synced to disk before its answer."""

import asyncio
import sqlite3
import time
from contextlib import closing
from functools import partial

from benchmarks.chat.history import add_history
from benchmarks.chat.rig import benchmark, timed
from benchmarks.figures import Figure
from bot.home import Home
from bot.messages import Button, Caller, Community, Platform
from bot.serving import Limits, open_kitchen
from bot.serving.supervisor import worker_command
from bot.settings import Settings
from bot.spanish.orders import LIKE
from bot.store.database import open_database
from bot.tavern import Tavern

VOTERS = 200
TEXTS = 50


@benchmark
async def votes_a_second(home: Home) -> list[Figure]:
    """Pressed on the tavern itself: no platform would deliver this many."""
    settings, community = Settings(), Community(Platform.DISCORD, 1)
    await add_history(home, [Caller(community, 0)], TEXTS)
    command = partial(worker_command, device=settings.taberna_device)
    with open_kitchen(settings.registry, command, home.pool, Limits()) as kitchen:
        async with open_database(home.database) as database:
            tavern = Tavern(kitchen, database, home.load_key(), settings, time.time)
            await tavern.open()

            async def rate_all(player: int) -> None:
                for text_id in range(1, TEXTS + 1):
                    await tavern.press(Caller(community, player), Button(LIKE, text_id).data).make()

            before = _count_votes(home)
            elapsed = await timed(asyncio.gather(*map(rate_all, range(1, VOTERS + 1))))
    return [Figure("Votes", (_count_votes(home) - before) * 1000 / elapsed, "votes/s", "2000")]


def _count_votes(home: Home) -> int:
    with closing(sqlite3.connect(home.database)) as connection:
        return connection.execute("SELECT count(*) FROM votes").fetchone()[0]
