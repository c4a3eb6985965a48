import sqlite3
import time
from contextlib import closing

import pytest

from bot.approval import Approval
from model.proportion import Proportion
from model.registry import Registry
from tests.bot.support.program import invoke_beside
from tests.bot.support.stage import Stage
from tests.bot.support.waiting import until


def crowd(size, likes, votes):
    return {player: Proportion(likes, votes) for player in range(size)}


def test_a_tireless_voter_weighs_as_much_as_a_usual_one():
    approval = Approval.of(crowd(9, 16, 20) | {"hostile": Proportion(0, 5000)})
    assert approval.overall == Proportion(9 * 16, 10 * 20)


@pytest.mark.parametrize(
    ("better", "worse", "is_real"),
    [
        (crowd(20, 4, 5), crowd(20, 2, 5), True),
        (crowd(3, 4, 5), crowd(3, 2, 5), False),
        (crowd(1, 900, 900), crowd(1, 0, 900), False),
        (crowd(20, 4, 5), {}, False),
        (
            crowd(3, 50, 100) | {"hostile": Proportion(5000, 5000)},
            crowd(3, 50, 100) | {"hostile": Proportion(0, 5000)},
            False,
        ),
    ],
    ids=["many agree", "few votes", "one voter", "no votes", "one voter among others"],
)
def test_when_a_difference_is_real(better, worse, is_real):
    assert Approval.of(better).beats(Approval.of(worse)) == is_real
    assert not Approval.of(worse).beats(Approval.of(better))


async def test_stats_follow_a_trial_beside_the_running_bot(bot, discord, home, caplog):
    caplog.set_level("INFO")
    registry = Registry(home)
    for model in "old", "new":
        Stage(registry.folder(model), model)
    registry.promote("old")

    async def stats():
        return [
            " ".join(line.split()) for line in (await invoke_beside("stats")).stdout.split("\n")
        ]

    async def rate(label, voters):
        shown = await discord.ask("bebida")
        for player in range(1, voters + 1):
            await discord.press(shown, label, player=player)

    async with bot(discord, taberna_model=None):
        await rate("👍", 3)
        assert "old is active, and no model is on trial." in await stats()
        between = time.time()
        await rate("👎", 8)
        registry.start_trial("new", 1 - 1e-9, between)
        assert (await stats())[-2].startswith("No real difference yet")
        await until(lambda: "Serving old and, on trial, new" in caplog.text)
        await rate("👍", 8)
        report = await stats()
    assert "discord 3 1 1" in report
    assert "old bebida 2 3 8 0" in report
    assert report[-5:-3] == ["old 0.0% (0-32) 8 8", "new 100.0% (68-100) 8 8"]
    assert report[-2] == "The difference is real: players like new better than old."


async def test_approval_leaves_out_a_removed_text(bot, discord, home):
    async with bot(discord):
        for label in "👍", "👎":
            await discord.press(await discord.ask("bebida"), label)
    with closing(sqlite3.connect(home / "taberna.db")) as connection, connection:
        connection.execute("UPDATE texts SET status = 'removed' WHERE id = 1")
    assert " 0.0% " in (await invoke_beside("stats")).stdout
