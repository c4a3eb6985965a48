"""A long run of commands from many chats, timing each answer and watching the bot's memory."""

import asyncio
import random
import statistics
import time
from collections import Counter, deque

from bot.spanish import faults
from tests.soak.rig import unmet

AT_ONCE = 50
PLAYERS_PER_CHAT = 4
COMMANDS = [
    ("bebida", {}),
    ("bebida", {"tema": "dragón"}),
    ("bebida", {"cantidad": 10}),
    ("lugar", {"tono": "siniestro", "cantidad": 3}),
    ("bebida", {"tema": "m1erda"}),
    ("bebida", {"tono": "triste"}),
    ("ayuda", {}),
]
# One chat in twenty sends commands this many times as often, and so runs into its quotas.
NOISY_BURST = 10
OUTCOMES = {
    faults.BUSY: "refused as busy",
    faults.PLAYER_QUOTA: "refused by quota",
    faults.CHAT_QUOTA: "refused by quota",
} | dict.fromkeys(
    [faults.TOO_SLOW, faults.WORKER_FAILED, faults.STORE_FAILED, faults.UNEXPECTED], "failed"
)
MEMORY_SAMPLES = 10
# Discord's deadline.
SLOWEST_SECONDS = 3
GROWTH_MEGABYTES = 10


async def flood(rig, commands, chats):
    rng = random.Random(0)
    waiting = deque(range(1, chats + 1))  # a chat has one command under way, to know its answer
    outcomes, seconds, megabytes = Counter(), [], []
    numbers = iter(range(1, commands + 1))

    async def send(chat, number):
        name, options = rng.choice(COMMANDS)
        player = chat * PLAYERS_PER_CHAT + rng.randrange(PLAYERS_PER_CHAT)
        sent = time.perf_counter()
        shown = await rig.platform(chat).ask(name, chat, player, **options)
        seconds.append(time.perf_counter() - sent)
        other = "served" if "Brebaje" in shown.text else "help, or refused as bad input"
        outcomes[OUTCOMES.get(shown.text, other)] += 1
        if number % (commands // MEMORY_SAMPLES) == 0:
            megabytes.append(bot.memory_info().rss / 2**20)

    async def keep_sending():
        while waiting:
            chat = waiting.popleft()
            for _ in range(NOISY_BURST if chat % 40 < 2 else 1):
                if not (number := next(numbers, None)):
                    return
                await send(chat, number)
            waiting.append(chat)

    async with rig.running() as bot:
        started = time.perf_counter()
        await asyncio.gather(*(keep_sending() for _ in range(AT_ONCE)))
        elapsed = time.perf_counter() - started

    percentiles = statistics.quantiles(seconds, n=100)
    growth = max(megabytes) - megabytes[1]
    print(f"Flood: {len(seconds):,} commands from {chats:,} chats in {elapsed:.0f} s")
    for outcome, count in outcomes.most_common():
        print(f"  {outcome}: {count:,}")
    print(f"  seconds: median {percentiles[49]:.2f}, p99 {percentiles[98]:.2f}", end=", ")
    print(f"slowest {max(seconds):.2f}")
    print(f"  the bot's MB at each tenth: {' '.join(f'{each:.1f}' for each in megabytes)}")
    return unmet(
        {
            "commands failed": outcomes["served"] and not outcomes["failed"],
            f"an answer took over {SLOWEST_SECONDS} s": max(seconds) < SLOWEST_SECONDS,
            f"memory grew by {growth:.0f} MB": growth < GROWTH_MEGABYTES,
            "the database was damaged": rig.is_sound(),
            f"the bot logged {rig.errors[:20]}": not rig.errors,
        }
    )
