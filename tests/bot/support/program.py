"""The installed `taberna` command, as a user runs it."""

import asyncio
import os
import subprocess
import sysconfig
from contextlib import asynccontextmanager
from pathlib import Path

from typer.testing import CliRunner

from bot.cli import app
from tests.bot.support.waiting import PATIENCE

TABERNA = Path(sysconfig.get_path("scripts")) / "taberna"


def scripted(stage):
    """The environment in which the program runs on the scripted worker."""
    understudy = Path(__file__).with_name("understudy")
    return {"PYTHONPATH": str(understudy), "TABERNA_MODEL": str(stage.path)}


def invoke(*arguments, typed=None):
    """Run a command in this process, which is quicker. Its failure is raised."""
    return CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)


async def invoke_beside(*arguments, typed=None):
    """Likewise, while a bot runs on this thread."""
    return await asyncio.to_thread(invoke, *arguments, typed=typed)


def assert_fails_in_one_line(result, cause):
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert line.startswith("taberna: ")
    assert cause in line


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
