"""Kill the worker and then the bot, again and again, while tables order, vote and moderate."""

import asyncio
import itertools
import random
from contextlib import suppress
from functools import partial

from bot import spanish
from bot.concurrency import cancel, race
from tests.bot.support.waiting import is_gone, until
from tests.soak.rig import unmet

TABLES = 20
VOTES = {"👍": 1, "👎": -1}
VERDICTS = {
    "approved": (spanish.review.APPROVE, spanish.review.APPROVED),
    "removed": (spanish.review.REMOVE, spanish.review.REMOVED),
}


class Tables:
    """Players who take down everything that the bot confirms to them."""

    def __init__(self, rig, rng):
        self.votes = set()
        self.verdicts = set()
        self.served = set()
        self._rig = rig
        self._rng = rng
        self._newcomers = itertools.count(1000)  # whom no quota holds back

    async def play(self, platform):
        with suppress(ConnectionError):  # the gateway, once the bot is dead
            while True:
                await self._sit(platform, community=next(self._newcomers))

    def lost(self):
        votes = self._rig.query("SELECT text_id, value FROM votes")
        verdicts = self._rig.query(
            "SELECT cases.text_id, decision FROM cases JOIN verdicts ON id = verdict_id"
        )
        return (self.votes - set(votes)) | (self.verdicts - set(verdicts))

    async def _sit(self, platform, community):
        def press(label, data=None, player=None):
            return platform.press(drink, label, data, community, player or next(self._newcomers))

        drink = await platform.ask("bebida", community, next(self._newcomers), tema="dragón")
        if not drink.buttons:
            return
        text_id = int(drink.buttons["👍"].partition(":")[2])
        self.served.add(text_id)
        for label, value in VOTES.items():
            if "Voto guardado" in (await press(label)).text:
                self.votes.add((text_id, value))
        await press("🚩")

        platform.appoint(moderator := next(self._newcomers), community)
        decision = self._rng.choice(list(VERDICTS))
        action, receipt = VERDICTS[decision]
        if (await press(None, f"{action.code}:{text_id}", moderator)).text.startswith(receipt):
            self.verdicts.add((text_id, decision))


async def kill_repeatedly(rig, kills):
    rng = random.Random(0)
    tables = Tables(rig, rng)
    lost, unsound = set(), 0
    for _ in range(kills):
        async with rig.running() as bot:
            playing = asyncio.gather(*(tables.play(rig.platform(n)) for n in range(TABLES)))
            try:
                await race(_kill_both(bot, tables, rng), asyncio.shield(playing))
            finally:
                await cancel(playing)
        lost |= tables.lost()
        unsound += not rig.is_sound()

    print(f"Kills: {kills} of the worker and {kills} of the bot, under {TABLES} tables")
    print(f"  confirmed: {len(tables.votes):,} votes and {len(tables.verdicts):,} verdicts")
    print(f"  lost: {len(lost)}; failed integrity checks: {unsound}", flush=True)
    return unmet(
        {
            "no vote or no verdict was confirmed": tables.votes and tables.verdicts,
            f"lost {lost}": not lost,
            "the database was damaged": not unsound,
            f"the bot logged {rig.errors[:20]}": not rig.errors,
        }
    )


async def _kill_both(bot, tables, rng):
    for victim in "worker", "bot":
        await _grown(tables.served, by=TABLES)  # which takes a live worker
        # Just after a confirmation, when a write that was put off would be lost.
        await _grown(rng.choice([tables.votes, tables.verdicts]), by=rng.randint(1, TABLES))
        [worker] = bot.children()
        (worker if victim == "worker" else bot).kill()
        await until(partial(is_gone, worker.pid))
    await asyncio.sleep(0.1)  # for the tables to read the bot's last answers


async def _grown(tally, by):
    enough = len(tally) + by
    await until(lambda: len(tally) >= enough)
