"""The ready pool and the switching of models, on the scripted worker."""

import asyncio
import itertools
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.concurrency import cancel
from bot.serving import Limits, WorkerFailedError, open_kitchen
from model.bundle import SCREEN, TASTE
from model.orders import Avoid, Creativity, Decoding, HouseRules, Order, Tone
from model.registry import Registry
from model.taste import Taste
from tests.bot.support.stage import Stage, scripted_command
from tests.bot.support.waiting import is_gone, until

SHELF = 2
READY = SHELF * len(Tone)
ANYONE = HouseRules()
FAMILY = HouseRules(family=True)


@pytest.fixture
def registry(home):
    return Registry(home)


@pytest.fixture
def install(registry):
    def stage(model):
        stage = Stage(registry.folder(model), model)
        stage.offer("bebida")
        return stage

    return stage


@pytest.fixture
def old(registry, install):
    stage = install("old")
    registry.promote("old")
    return stage


@pytest.fixture
def opened(home, registry, old):
    @asynccontextmanager
    async def kitchen(**limits):
        quick = {"shelf_texts": SHELF, "quiet_seconds": 0.01, "registry_seconds": 0.01}
        with open_kitchen(
            registry, scripted_command, home / "pool.db", Limits(**quick | limits)
        ) as kitchen:
            running = asyncio.create_task(kitchen.run())
            try:
                yield kitchen
                assert not running.done()
            finally:
                await cancel(running)

    return kitchen


async def stocked(kitchen, house=ANYONE, count=READY):
    await until(lambda: len(kitchen.peek("bebida", house, 100)) == count)
    return kitchen.peek("bebida", house, 100)


async def write(kitchen, **order):
    return (await kitchen.write(Order(**order), "player")).texts


def names(texts):
    return {text.name for text in texts}


async def test_plain_orders_take_ready_texts_once_and_the_worker_adds_the_rest(opened, old):
    async with opened() as kitchen:
        ready = await stocked(kitchen)
        assert len(old.batches) == len(Tone)
        magical = await write(kitchen, tone=Tone.MAGICAL, count=SHELF)
        others = await write(kitchen, count=READY)
        assert {text.tone for text in magical} == {Tone.MAGICAL}
        assert len(names(magical + others)) == READY + SHELF
        assert names(magical + others[:-SHELF]) == names(ready)
        assert names(await stocked(kitchen)).isdisjoint(names(magical + others))


async def test_other_orders_leave_the_pool_alone_and_a_full_pool_orders_nothing(opened, old):
    unusual = [
        {"themes": ["sol"]},
        {"prefix": "Un"},
        {"creativity": Creativity.HIGH},
        {"seed": 0},
        {"decoding": Decoding(candidates=1)},
    ]
    async with opened() as kitchen:
        ready = names(await stocked(kitchen))
        for order in unusual:
            await write(kitchen, **order)
        await asyncio.sleep(0.1)
        assert names(await stocked(kitchen)) == ready
    assert old.batches[len(Tone) :] == [[Order(**order)] for order in unusual]


@pytest.mark.parametrize("field", ["name", "idea", "base", "blocked"])
async def test_a_ready_text_is_not_served_where_it_is_unwanted(opened, field):
    async with opened() as kitchen:
        unwanted, wanted = [t for t in await stocked(kitchen) if t.tone is Tone.COMIC]
        if field == "blocked":
            rules = {"house": HouseRules(blocked=[unwanted.name])}
        else:
            rules = {"avoid": Avoid(**{f"{field}s": [getattr(unwanted, field)]})}
        first, second = await write(kitchen, tone=Tone.COMIC, count=2, **rules)
        assert first == wanted
        assert second != unwanted
        assert unwanted not in await stocked(kitchen)


async def test_a_model_with_a_taste_for_a_tone_serves_more_of_it(opened, old):
    (old.path / TASTE).write_text(Taste(weights={"tone:cómico": 1}).model_dump_json())
    async with opened() as kitchen:
        await stocked(kitchen)
        tones = [kitchen.peek("bebida", ANYONE, 1)[0].tone for _ in range(100)]
    assert tones.count(Tone.COMIC) > 50  # 83 on average, and 20 with no taste


async def test_family_mode_has_ready_texts_of_its_own(opened, old):
    async with opened() as kitchen:
        usual = await stocked(kitchen)
        mild = await stocked(kitchen, FAMILY, READY - SHELF)
        assert (await write(kitchen, house=FAMILY))[0] in mild
    assert names(mild).isdisjoint(names(usual))
    asked = {(order.house.family, order.tone) for (order,) in old.batches}
    assert asked == set(itertools.product([False, True], Tone)) - {(True, Tone.SINISTER)}


async def test_no_refill_starts_while_a_player_waits(opened, old):
    async with opened() as kitchen:
        await stocked(kitchen)
        with old.holding("writing"):
            slow = asyncio.create_task(write(kitchen, themes=["lento"]))
            await until(lambda: len(old.batches) > len(Tone))
            assert len(await write(kitchen, count=READY)) == READY
            await asyncio.sleep(0.05)
            themed = asyncio.create_task(write(kitchen, themes=["sol"]))
        await asyncio.gather(slow, themed)
        await stocked(kitchen)
    assert old.batches[len(Tone) + 1] == [Order(themes=["sol"])]


async def test_a_model_that_writes_nothing_is_not_asked_for_ever(opened, old):
    (old.path / "barren").touch()
    async with opened():
        await until(lambda: len(old.batches) >= len(Tone))
        await asyncio.sleep(0.2)
    assert len(old.batches) <= 2 * len(Tone)


async def test_after_a_crash_what_was_left_is_served_before_the_worker_loads(opened, old, home):
    async with opened() as kitchen:
        ready = await stocked(kitchen)
        taken = await write(kitchen, count=3)
        left_by_crash = shutil.copytree(home, home.with_name("crashed"))
    shutil.copytree(left_by_crash, home, dirs_exist_ok=True)
    with old.holding("loading"):
        async with opened(deadline_seconds=0.01) as kitchen:
            assert names(await write(kitchen, count=READY)) == names(ready) - names(taken)
            with pytest.raises(TimeoutError):
                await write(kitchen)


async def test_texts_from_an_earlier_run_meet_todays_screening(opened, home):
    async with opened() as kitchen:
        await stocked(kitchen)
    with closing(sqlite3.connect(home / "pool.db")) as file, file:
        file.execute("UPDATE ready SET text = replace(text, 'nada', 'mierda') WHERE rowid > 1")
    async with opened(refill_texts=0) as kitchen:
        assert len(kitchen.peek("bebida", ANYONE, READY)) == 1


@pytest.mark.parametrize("fault", ["damaged", "unusable"])
async def test_a_bad_pool_file_costs_only_its_texts(opened, home, caplog, fault):
    if fault == "damaged":
        (home / "pool.db").write_bytes(b"not a database" * 100)
    else:
        (home / "pool.db").mkdir()
    async with opened() as kitchen:
        assert await stocked(kitchen)
    assert "pool.db" in caplog.text


async def test_promotion_and_rollback_drop_no_order_but_do_drop_the_pool(
    opened, registry, old, install
):
    new = install("new")
    async with opened() as kitchen:
        await stocked(kitchen)
        served = []

        async def order_until(model):
            while not served or served[-1].model != model:
                served.extend(await write(kitchen, themes=["sol"]))

        registry.promote("new")
        await asyncio.gather(*(order_until("new") for _ in range(3)))
        assert {text.model for text in await stocked(kitchen)} == {"new"}
        assert kitchen.bundle == new.path
        await until(lambda: is_gone(old.pids[0]))
        registry.roll_back()
        await order_until("old")
        await until(lambda: is_gone(new.pids[0]))
        await stocked(kitchen)
    registry.promote("new")
    async with opened(refill_texts=0) as kitchen:
        assert kitchen.peek("bebida", ANYONE, 1) == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("no-device", "No device 'abacus'"),
        ("barren", "it wrote nothing"),
        (SCREEN, f"is damaged: {SCREEN}"),
        ("../state.json", "state.json is damaged"),
    ],
)
async def test_the_old_model_stays_if_the_new_one_is_no_good(
    opened, registry, install, caplog, fault, cause
):
    new = install("new")
    async with opened(refill_texts=0) as kitchen:
        registry.promote("new")
        (new.path / fault).write_bytes(b"")
        await until(lambda: cause in caplog.text)
        assert (await write(kitchen))[0].model == "old"
        await until(lambda: all(map(is_gone, new.pids)))
    assert caplog.text.count(cause) == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("no-device", "No device 'abacus'"),
        ("pids/is-a-folder", "it died or hung while loading"),
        (SCREEN, f"is damaged: {SCREEN}"),
    ],
)
async def test_a_restart_goes_back_to_the_last_model_that_loads(
    opened, registry, install, caplog, fault, cause
):
    new, newest = install("new"), install("newest")
    registry.promote("new")
    registry.promote("newest")
    shutil.rmtree(new.path)
    (newest.path / fault).parent.mkdir(exist_ok=True)
    (newest.path / fault).write_bytes(b"")
    async with opened(refill_texts=0) as kitchen:
        assert (await write(kitchen))[0].model == "old"
    assert any(cause in line and "going back to" in line for line in caplog.messages)
    assert registry.state().active == "newest"


async def test_a_trial_gets_its_share_and_is_promoted_without_loading_again(
    opened, registry, install
):
    new = install("new")
    async with opened(refill_texts=0) as kitchen:

        async def models(count):
            return [(await write(kitchen))[0].model for _ in range(count)]

        registry.start_trial("new", 0.25, now=0)
        while await models(1) != ["new"]:
            pass
        assert 50 < (await models(400)).count("new") < 150  # over five deviations each way
        registry.promote("new")
        while set(await models(30)) != {"new"}:
            pass
        assert len(new.pids) == 1


async def test_an_order_that_the_trial_fails_goes_to_the_active_model(opened, registry, install):
    new = install("new")
    registry.start_trial("new", 0.999999, now=0)
    async with opened(refill_texts=0) as kitchen:
        while (await write(kitchen))[0].model != "new":
            pass
        (new.path / "batches").unlink()
        (new.path / "batches").mkdir()  # the worker dies as it tries to write there
        assert (await write(kitchen))[0].model == "old"
        with pytest.raises(WorkerFailedError):
            await write(kitchen, themes=["rechaza"])
