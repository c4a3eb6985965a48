"""A community is served no name twice, and no idea while fresh ones remain."""

import asyncio
import time
from itertools import count

import pytest

from bot.commands.waiter import Waiter
from bot.messages import Caller, Community, Platform
from bot.store.database import open_database
from bot.store.history import History
from bot.store.houses import Houses
from bot.store.ledger import Ledger
from bot.store.vault import Vault
from model.orders import Delivery, Order, Text, Tone

HERE, THERE = (Caller(Community(Platform.DISCORD, server), 1) for server in (1, 2))


class SmallKitchen:
    """Like the model, it takes an unused idea if there is one. It knows three."""

    async def write(self, order, _):
        await asyncio.sleep(0)
        name = next(name for n in count(1) if (name := f"Ron {n}") not in order.avoid.names)
        idea = next((idea for idea in "abc" if idea not in order.avoid.ideas), "b")
        fields = {"kind": order.kind, "text": "", "tone": Tone.COMIC, "model": "", "plan": {}}
        return Delivery(texts=[Text(name=name, idea=idea, decoding=order.decoding, **fields)])


@pytest.fixture
async def serve(tmp_path):
    async with open_database(tmp_path / "taberna.db") as database:
        store = database, Vault(b"k" * 32), time.time
        now = 0
        waiter = Waiter(SmallKitchen(), History(*store), Houses(*store), lambda: now)

        async def serve(caller=HERE):
            nonlocal now
            now += 60
            [text] = (await waiter.fetch(caller, Order())).texts
            await Ledger(*store).record(caller, Order(), {1: (text, 0)})
            return text.name, text.idea

        yield serve


async def test_ideas_come_round_only_when_all_are_spent(serve):
    names, ideas = zip(*[await serve() for _ in range(6)], strict=True)
    assert (len(set(names)), "".join(ideas)) == (6, "abcbac")
    assert await serve(THERE) == ("Ron 1", "a")


async def test_a_name_too_old_to_be_sent_to_the_model_is_caught(serve, monkeypatch):
    monkeypatch.setattr("bot.store.history.RECENT_NAMES", 0)
    assert [(await serve())[0] for _ in range(3)] == ["Ron 1", "Ron 2", "Ron 3"]


async def test_orders_written_side_by_side_differ(serve):
    served = await asyncio.gather(serve(), serve(), serve())
    assert sorted(served) == [("Ron 1", "a"), ("Ron 2", "b"), ("Ron 3", "c")]
