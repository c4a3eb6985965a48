"""The installed `taberna` command, as a user runs it."""

import asyncio
import os
import subprocess
import sysconfig
from contextlib import asynccontextmanager
from pathlib import Path

from tests.bot.support.waiting import PATIENCE

TABERNA = Path(sysconfig.get_path("scripts")) / "taberna"


@asynccontextmanager
async def started(*arguments, **settings):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(
        TABERNA, *arguments, env=os.environ | settings, **pipes
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def ended(process, typed=None):
    out, err = await asyncio.wait_for(process.communicate(typed), PATIENCE)
    return subprocess.CompletedProcess([], process.returncode, out.decode(), err.decode())


async def taberna(*arguments, typed="\n", **settings):
    async with started(*arguments, **settings) as process:
        return await ended(process, typed.encode())
