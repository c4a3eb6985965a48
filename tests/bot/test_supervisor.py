"""The supervisor and the real worker loop, in a real child process."""

import asyncio
import os
import signal
import subprocess
from contextlib import asynccontextmanager

import pytest

from bot.concurrency import Backoff, cancel
from bot.errors import FatalError
from bot.serving import Limits, WorkerBusyError, WorkerFailedError
from bot.serving.supervisor import Supervisor
from model.bundle import SCREEN
from model.orders import Decoding, Order
from model.protocol import Batch, encode
from tests.bot.support.waiting import PATIENCE, is_gone, until

EIGHT = Decoding(candidates=8)


@asynccontextmanager
async def supervised(stage, **limits):
    supervisor = Supervisor(stage.command, Limits(**limits))
    running = asyncio.create_task(supervisor.run())
    try:
        yield supervisor
    finally:
        await cancel(running)
    assert all(map(is_gone, stage.pids))


def order(supervisor, cue=None, count=1, customer=None):
    async def texts():
        asked = Order(themes=[cue] if cue else [], count=count, decoding=EIGHT)
        return (await supervisor.write(asked, customer)).texts

    return asyncio.create_task(texts())


async def test_waiting_orders_share_batches_and_each_gets_its_own_texts(stage):
    async with supervised(stage, batch_texts=6) as supervisor:
        counts = {"sol": 1, "luna": 2, "mar": 3, "río": 4}
        results = await asyncio.gather(*(order(supervisor, *each) for each in counts.items()))
    assert [len(batch) for batch in stage.batches] == [3, 1]
    for (theme, count), texts in zip(counts.items(), results, strict=True):
        assert [theme in text.text for text in texts] == [True] * count


async def test_a_full_queue_refuses_at_once_and_then_recovers(stage):
    async with supervised(stage, queued_texts=3) as supervisor:
        with stage.holding("loading"):
            accepted = order(supervisor, count=3)
            with pytest.raises(WorkerBusyError):
                await order(supervisor)
        assert len(await accepted) == 3
        assert await order(supervisor)


async def test_a_flood_leaves_others_room_the_next_batch_and_all_their_candidates(stage):
    async with supervised(stage) as supervisor:
        flood = [order(supervisor, "mar", 10, "flooder") for _ in range(40)]
        late = order(supervisor, "sol", 1, "another")
        outcomes = await asyncio.gather(*flood, late, return_exceptions=True)
    assert [isinstance(each, WorkerBusyError) for each in outcomes] == (
        [False] * 15 + [True] * 25 + [False]
    )
    first = [(each.themes, each.decoding) for each in stage.batches[0]]
    assert first == [(("mar",), EIGHT), (("sol",), EIGHT)]


async def test_the_larger_a_crowd_the_fewer_candidates_all_of_it_gets(stage):
    async with supervised(stage) as supervisor:
        for size, candidates in {50: 3, 200: 2, 20: 8}.items():
            served = await asyncio.gather(*(order(supervisor, "sol", 1, n) for n in range(size)))
            assert {text.decoding for (text,) in served} == {Decoding(candidates=candidates)}


async def test_out_of_memory_splits_the_batch_then_the_order_then_says_so(stage):
    memory = stage.path / "memory"
    memory.write_text("16")  # candidates that fit at once
    async with supervised(stage) as supervisor:
        served = await asyncio.gather(*(order(supervisor, count=n) for n in (1, 1, 1, 5)))
        assert [[text.decoding.candidates for text in texts] for texts in served] == (
            [[8], [8], [8], [2] * 5]
        )
        memory.write_text("0")
        with pytest.raises(WorkerFailedError, match="Out of memory"):
            await order(supervisor)
        memory.unlink()
        assert await order(supervisor)
    assert len(stage.pids) == 1


async def test_an_order_that_nobody_waits_for_is_never_written(stage):
    async with supervised(stage) as supervisor:
        with stage.holding("loading"), pytest.raises(TimeoutError):
            await asyncio.wait_for(order(supervisor, "sol"), 0.05)
        await order(supervisor)
    assert stage.batches == [[Order(decoding=EIGHT)]]


@pytest.mark.parametrize("cue", ["muere", "cuelga"])
async def test_a_lost_worker_fails_its_batch_and_its_successor_serves_the_queue(stage, cue):
    async with supervised(stage, batch_texts=1, batch_seconds=2) as supervisor:
        doomed, queued = order(supervisor, cue), order(supervisor)
        with pytest.raises(WorkerFailedError):
            await doomed
        assert await queued
        assert len(stage.pids) == 2


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGSTOP])
async def test_a_worker_killed_or_frozen_from_outside_is_replaced(stage, stop):
    async with supervised(stage, batch_seconds=2) as supervisor:
        await order(supervisor)
        os.kill(stage.pids[0], stop)
        if stop == signal.SIGSTOP:
            with pytest.raises(WorkerFailedError):
                await order(supervisor)
        await until(lambda: len(stage.pids) == 2)
        assert await order(supervisor)


async def test_a_refused_order_and_stray_output_spoil_nothing_else(stage):
    async with supervised(stage) as supervisor:
        refused, noisy = order(supervisor, "rechaza"), order(supervisor, "ruido")
        with pytest.raises(WorkerFailedError, match="refused by the script"):
            await refused
        assert await noisy
    assert len(stage.batches[0]) == 2
    assert len(stage.pids) == 1


async def test_sigterm_is_left_to_the_bot(stage):
    async with supervised(stage) as supervisor:
        await order(supervisor)
        os.kill(stage.pids[0], signal.SIGTERM)
        assert await order(supervisor)
    assert len(stage.pids) == 1


async def test_a_model_that_never_loads_is_fatal_and_nobody_waits(stage):
    (stage.path / "no-device").touch()
    supervisor = Supervisor(stage.command, Limits())
    early = order(supervisor)
    with pytest.raises(FatalError, match="No device 'abacus' here"):
        await supervisor.run()
    for waiting in early, order(supervisor):
        with pytest.raises(WorkerFailedError):
            await waiting


async def test_a_bundle_damaged_while_it_serves_is_named_and_tried_again(stage):
    part = stage.path / SCREEN
    intact = part.read_bytes()
    async with supervised(stage) as supervisor:
        await order(supervisor)
        first = supervisor.ready
        part.write_bytes(intact[:-1])
        assert await order(supervisor)
        with pytest.raises(WorkerFailedError):
            await order(supervisor, "muere")
        for _ in "while it restarts", "afterwards":
            with pytest.raises(WorkerFailedError, match=f"is damaged: {SCREEN}"):
                await order(supervisor)
        part.write_bytes(intact)
        await until(lambda: supervisor.ready is not first)
        assert await order(supervisor)


@pytest.mark.parametrize("stuck_in", ["loading", "writing"])
async def test_a_stuck_worker_ends_when_its_parent_is_gone(stage, stuck_in):
    with stage.holding(stuck_in):
        worker = await asyncio.create_subprocess_exec(
            *stage.command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )
        worker.stdin.write(encode(Batch(orders=[Order(themes=["lento"])])))
        await until(lambda: stage.pids if stuck_in == "loading" else stage.batches)
        worker.stdin.close()
        assert await asyncio.wait_for(worker.wait(), PATIENCE) == 0


def test_pauses_double_up_to_a_limit_until_reset():
    backoff = Backoff(first=1, longest=5)
    assert [backoff.next_pause() for _ in range(5)] == [1, 2, 4, 5, 5]
    backoff.reset()
    assert backoff.next_pause() == 1
