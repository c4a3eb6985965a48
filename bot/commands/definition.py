"""The shape of a command. Help, completion and the platforms' lists derive from it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.messages import Answer, Arguments, Caller

ButtonHandler = Callable[[Caller, int], Answer]
"""Takes who pressed, and the button's target."""


@dataclass(frozen=True)
class Option:
    """Free text, unless it has `choices` or `numbers`."""

    name: str
    summary: str
    choices: tuple[str, ...] = ()
    numbers: range | None = None


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    handle: Callable[[Caller, Arguments], Answer]
    """Returns at once, leaving slow work to the answer. Raises RefusalError for bad input."""
    options: tuple[Option, ...] = ()
    aliases: tuple[str, ...] = ()
