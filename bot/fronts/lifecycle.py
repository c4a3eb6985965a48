"""What the program needs of a front, and how a platform's front is kept connected."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Protocol

from bot.concurrency import Backoff
from bot.errors import FatalError, one_line

log = logging.getLogger(__name__)

# Discord resets the token of a bot that connects 1,000 times in a day; this allows 720.
LONGEST_PAUSE_SECONDS = 120


class Front(Protocol):
    async def listen(self) -> None:
        """Take requests until cancelled, or until there can be no more."""

    async def close(self) -> None:
        """Deliver the answers in hand, then let go of everything."""


class PlatformFront(Front, Protocol):
    """Its `listen` raises when the connection fails, and may then be called again."""

    name: str


class TokenRejectedError(FatalError):
    def __init__(self, platform: str) -> None:
        super().__init__(f"{platform} rejected the token; check {platform.upper()}_TOKEN")


class Platforms:
    """Several platforms as one front. Each fails and recovers apart from the others."""

    def __init__(self, fronts: Sequence[PlatformFront]) -> None:
        self._fronts = fronts

    async def listen(self) -> None:
        await asyncio.gather(*map(_keep_listening, self._fronts))
        raise FatalError("No platform is left to serve")

    async def close(self) -> None:
        await asyncio.gather(*(front.close() for front in self._fronts))


async def _keep_listening(front: PlatformFront) -> None:
    """Reconnect after any failure but a wrong token, which only a restart can mend."""
    backoff = Backoff(first=1, longest=LONGEST_PAUSE_SECONDS)
    now = asyncio.get_running_loop().time
    while True:
        started = now()
        try:
            await front.listen()
            fault = "the connection was closed"
        except TokenRejectedError as error:
            log.error("%s", error)
            return
        except Exception as error:
            fault = one_line(error)
        if now() - started > LONGEST_PAUSE_SECONDS:
            backoff.reset()
        pause = backoff.next_pause()
        log.warning("%s failed (%s); trying again in %g s", front.name, fault, pause)
        await asyncio.sleep(pause)
