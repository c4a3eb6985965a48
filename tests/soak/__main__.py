"""Faults that take minutes, on the real program: `python -m tests.soak`."""

import argparse
import asyncio
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.bot.support import specs
from tests.soak.flood import flood
from tests.soak.kills import kill_repeatedly
from tests.soak.rig import set_up


async def soak(folder, options):
    failures = []
    if options.kills:
        async with set_up(folder / "kills") as rig:
            failures += await kill_repeatedly(rig, options.kills)
    if options.commands:
        async with set_up(folder / "flood") as rig:
            failures += await flood(rig, options.commands, options.chats)
    return failures


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="of the bot, and of its worker")
    parser.add_argument("--commands", type=int, default=100_000)
    parser.add_argument("--chats", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):  # away from any .env
        specs.SPECS = Path(folder)  # checking each payload would be most of the load
        failures = asyncio.run(soak(Path(folder), options))
    if failures:
        sys.exit("FAILED: " + "; ".join(failures))
    print("Passed")


main()
