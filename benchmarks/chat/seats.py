"""One player, who is also a moderator, at each front. A seat notes how long each step takes."""

import asyncio
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import Literal

from benchmarks.chat.rig import FakePlatform, served
from bot.messages import Action, Button
from bot.spanish import collection, faults
from tests.bot.support.loopback import PLAYER, Shown

Press = Literal["press", "press_for_message", "press_for_edit"]
"""The method of a loopback platform that waits for what a button brings."""

# Lets the bot finish what it does after a reply, which would otherwise count towards the next.
PAUSE_SECONDS = 0.02


class Seat(ABC):
    def __init__(self, clock: Callable[[], float] = perf_counter) -> None:
        self.milliseconds: dict[str, list[float]] = defaultdict(list)
        self._clock = clock

    async def ask(self, name: str, step: str = "", /, **options: object) -> Shown:
        return await self._time(f"/{name} {step}".strip(), self._ask(name, options))

    async def press(
        self, shown: Shown, action: Action, how: Press = "press", number: int | None = None
    ) -> Shown:
        pressing = self._press(shown, Button(action, number=number), how)
        return await self._time(f"{action.emoji} {action.code}", pressing)

    async def _time(self, step: str, answering: Awaitable[Shown]) -> Shown:
        await asyncio.sleep(PAUSE_SECONDS)
        start = self._clock()
        shown = await answering
        self.milliseconds[step].append(1000 * (self._clock() - start))
        return served(shown)

    @abstractmethod
    async def _ask(self, name: str, options: dict[str, object]) -> Shown: ...

    @abstractmethod
    async def _press(self, shown: Shown, button: Button, how: Press) -> Shown: ...


class PlatformSeat(Seat):
    def __init__(self, platform: FakePlatform, clock: Callable[[], float] = perf_counter) -> None:
        super().__init__(clock)
        self._platform = platform
        platform.appoint(PLAYER)

    async def _ask(self, name: str, options: dict[str, object]) -> Shown:
        return await self._platform.ask(name, **options)

    async def _press(self, shown: Shown, button: Button, how: Press) -> Shown:
        return await getattr(self._platform, how)(shown, button.label)


class ConsoleSeat(Seat):
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        super().__init__()
        self._process = process
        self._asked = ""

    async def _ask(self, name: str, options: dict[str, object]) -> Shown:
        typed = " ".join(f"{option}:{value}" for option, value in options.items())
        self._asked = f"/{name} {typed}"
        return await self._type(self._asked)

    async def _press(self, shown: Shown, button: Button, how: Press) -> Shown:
        keys = f"{button.action.shortcut} {button.number or ''}"
        # A confirmation counts only on the line after its question.
        is_confirming = button.action.shortcut == collection.CONFIRM.shortcut
        return await self._type(f"{self._asked}\n{keys}" if is_confirming else keys)

    async def _type(self, line: str) -> Shown:
        """Nothing marks the end of a reply, so an unknown command follows, and its refusal does."""
        end = faults.UNKNOWN_COMMAND.encode()
        self._process.stdin.write(f"{line}\n/zzzzzz\n".encode())
        return Shown((await self._process.stdout.readuntil(end)).removesuffix(end).decode())
