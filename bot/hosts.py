"""What the commands need of a platform besides a reply."""

from dataclasses import dataclass
from typing import Protocol

from bot.messages import Caller, Reply


@dataclass(frozen=True)
class Address:
    """Where a posted message is."""

    chat: int
    message: int
    link: str = ""
    token: str = ""
    """Lets Discord edit it for a while, even in a channel that the bot cannot see."""


class ForbiddenError(Exception):
    """The platform will not take the message, and trying again will not help."""


class Host(Protocol):
    """Any other error than those named may pass with time."""

    async def is_admin(self, player: int, community: int) -> bool:
        """Asked only where the request itself does not prove it."""

    async def may_speak(self, player: int, community: int) -> bool:
        """Asked only of a player who is somewhere else."""

    async def check_desk(self, caller: Caller, desk: int) -> None:
        """Raises RefusalError unless the caller may have their community's cards sent there."""

    async def send_to_desk(self, desk: int, reply: Reply) -> Address:
        """Raises ForbiddenError."""

    async def edit(self, address: Address, reply: Reply) -> None:
        """Does nothing if the message has been deleted. Raises ForbiddenError."""
