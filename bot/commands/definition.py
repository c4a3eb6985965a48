"""The shape of a command. Help, completion and the platforms' lists derive from it."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from bot.messages import Action, Answer, Arguments, Attachment, Caller, Community, Reply

T = TypeVar("T")

ButtonHandler = Callable[[Caller, int], Answer]
"""Takes who pressed, and the button's target."""
View = Callable[[Community, int], Coroutine[object, None, Reply | None]]
"""Draws a posted reply as it should look now, from its target. None leaves it as it is."""
Suggest = Callable[[Caller, str], Coroutine[object, None, list[str]]]
"""Offers values for an option, from what has been typed of it."""

# As many as Discord shows.
MAX_SUGGESTIONS = 25
_DETAILS = 1000


@dataclass(frozen=True)
class Option:
    """Free text, unless it has `choices` or `numbers`, or is a channel, a file or a flag."""

    name: str
    summary: str
    choices: tuple[str, ...] = ()
    numbers: range | None = None
    is_channel: bool = False
    is_file: bool = False
    is_flag: bool = False
    has_suggestions: bool = False


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    handle: Callable[[Caller, Arguments], Answer]
    """Returns at once, leaving slow work to the answer. Raises RefusalError for bad input."""
    options: tuple[Option, ...] = ()
    aliases: tuple[str, ...] = ()
    handle_file: Callable[[Caller, Arguments, Attachment], Answer] | None = None
    """Takes the place of `handle` when a file comes with the command."""


@dataclass(frozen=True)
class Feature:
    """All that one part of the bot adds to the tavern."""

    commands: Sequence[Command] = ()
    buttons: Mapping[Action, ButtonHandler] = field(default_factory=dict)
    views: Mapping[str, View] = field(default_factory=dict)
    suggestions: Mapping[Option, Suggest] = field(default_factory=dict)
    chores: Sequence[Callable[[], Coroutine[object, None, None]]] = ()
    """Each runs in the background until it is cancelled."""


def discreetly(
    work: Callable[[Caller, T], Coroutine[object, None, Reply]], *, in_place: bool = False
) -> Callable[[Caller, T], Answer]:
    """A handler that leaves all its work to a discreet answer."""
    return lambda caller, given: Answer(partial(work, caller, given), True, in_place)


def pack(target: int, detail: int) -> int:
    """A button carries one number, so a small one, such as a page, rides in its last digits."""
    return target * _DETAILS + detail


def unpack(packed: int) -> tuple[int, int]:
    return divmod(packed, _DETAILS)
