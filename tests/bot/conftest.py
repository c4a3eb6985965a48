import asyncio
import sqlite3
import time
from contextlib import asynccontextmanager, closing

import pytest

from bot.app import serve
from bot.settings import Settings
from tests.bot.support.fake_discord import FakeDiscord
from tests.bot.support.fake_telegram import FakeTelegram
from tests.bot.support.stage import Stage
from tests.bot.support.waiting import PATIENCE


@pytest.fixture(autouse=True)
def _away_from_dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def stage(tmp_path_factory):
    return Stage(tmp_path_factory.mktemp("stage"))


@pytest.fixture
async def discord():
    async with FakeDiscord().running() as server:
        yield server


@pytest.fixture
async def telegram():
    async with FakeTelegram().running() as server:
        yield server


@pytest.fixture(params=["discord", "telegram"])
def platform(request, discord, telegram):
    return {"discord": discord, "telegram": telegram}[request.param]


@pytest.fixture
def bot(stage):
    """Run the whole bot in this process, on the scripted worker, for the length of a block."""

    @asynccontextmanager
    async def running(*platforms, limits=None, console=False, clock=time.time, **overrides):
        given = {name: value for each in platforms for name, value in each.settings.items()}
        given = {name.lower(): value for name, value in (given | overrides).items()}
        settings = Settings(**{"taberna_model": stage.path, **given})
        kitchen = stage.kitchen(settings, limits)
        stop = asyncio.Event()
        serving = asyncio.create_task(serve(settings, kitchen, stop, console=console, clock=clock))
        try:
            yield serving
        finally:
            stop.set()
            await asyncio.wait_for(serving, PATIENCE)

    return running


@pytest.fixture
def query(home):
    """Read the database as another program would."""

    def rows(sql):
        with closing(sqlite3.connect(home / "taberna.db")) as connection:
            return connection.execute(sql).fetchall()

    return rows
