"""Has what the innkeeper is told classified in a child process, so that the bot stays small."""

import asyncio
import logging
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress

from bot.serving.supervisor import WorkerFailedError
from model.innkeeper.protocol import Heard, Said
from model.protocol import encode

log = logging.getLogger(__name__)

COMMAND = (sys.executable, "-P", "-m", "model.innkeeper.worker")
DEADLINE_SECONDS = 30


class Ear:
    """The child starts with the first line, and again with the next one if it has ended."""

    def __init__(self) -> None:
        self._child: Process | None = None
        self._turn = asyncio.Lock()

    async def hear(self, line: str) -> Heard:
        """Raises WorkerFailedError or TimeoutError."""
        async with asyncio.timeout(DEADLINE_SECONDS), self._turn:
            try:
                return await self._ask(line)
            except BaseException:
                await self._dismiss()  # or its late answer would be taken for the next player's
                raise

    async def run(self) -> None:
        """End the child when cancelled."""
        try:
            await asyncio.Future()
        finally:
            await self._dismiss()

    async def _ask(self, line: str) -> Heard:
        if not self._child or self._child.returncode is not None:
            # A traceback could quote the line, and Ctrl-C is meant for the bot alone.
            self._child = await asyncio.create_subprocess_exec(
                *COMMAND, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, process_group=0
            )
        child = self._child
        assert child.stdin
        assert child.stdout
        child.stdin.write(encode(Said(line=line)))
        if not (answer := await child.stdout.readline()):
            log.error("The innkeeper's process ended with status %d", await child.wait())
            raise WorkerFailedError
        return Heard.model_validate_json(answer)

    async def _dismiss(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(ProcessLookupError):
                child.kill()
            await child.communicate()
