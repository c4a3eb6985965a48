"""The installed program, between the two loopback platforms and the scripted worker."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from bot.concurrency import cancel
from bot.home import Home
from tests.bot.support.fake_discord import FakeDiscord
from tests.bot.support.fake_telegram import FakeTelegram
from tests.bot.support.program import scripted, started
from tests.bot.support.stage import Stage


@dataclass
class Rig:
    home: Path
    stage: Stage
    discord: FakeDiscord
    telegram: FakeTelegram
    errors: list[str] = field(default_factory=list)
    """Whatever the bot has logged that is worse than a warning."""

    def platform(self, number):
        return self.discord if number % 2 else self.telegram

    @asynccontextmanager
    async def running(self):
        """Yields the bot's process once it answers on both platforms."""
        settings = self.discord.settings | self.telegram.settings | scripted(self.stage)
        async with started(TABERNA_HOME=str(self.home), **settings) as process:
            reading = asyncio.create_task(self._read_log(process.stderr))
            try:
                await asyncio.gather(self.discord.ask("ayuda"), self.telegram.ask("ayuda"))
                yield psutil.Process(process.pid)
            finally:
                await cancel(reading)

    def query(self, sql):
        """Read-only, so that it is left to the bot to clear up after a crash."""
        address = f"{Home(self.home).database.as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as connection:
            return connection.execute(sql).fetchall()

    def is_sound(self):
        integrity = self.query("PRAGMA integrity_check")
        return integrity == [("ok",)] and not self.query("PRAGMA foreign_key_check")

    async def _read_log(self, log):
        async for line in log:
            if b" INFO " not in line and b" WARNING " not in line:
                self.errors.append(line.decode().rstrip())


@asynccontextmanager
async def set_up(folder):
    async with FakeDiscord().running() as discord, FakeTelegram().running() as telegram:
        yield Rig(folder / "home", Stage(folder / "stage"), discord, telegram)


def unmet(checks):
    return [claim for claim, holds in checks.items() if not holds]
