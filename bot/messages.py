"""What passes between the fronts and the commands, in no platform's terms."""

from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass
from enum import StrEnum

Arguments = str | Mapping[str, str]
"""What was typed after a command, or its options by name where the platform has fields."""


class Platform(StrEnum):
    DISCORD = "discord"
    TELEGRAM = "telegram"
    CONSOLE = "console"


@dataclass(frozen=True)
class Caller:
    """Who is asking and where, by the platform's own ids."""

    platform: Platform
    community: int
    """A server, a group or a private chat."""
    player: int


@dataclass(frozen=True)
class Action:
    """What a kind of button does."""

    code: str
    """Lives on in messages already sent, so it can never change."""
    emoji: str
    shortcut: str
    """What to type where the button cannot be clicked."""
    meaning: str


@dataclass(frozen=True)
class Button:
    action: Action
    target: int
    number: int | None = None
    """Which card it belongs to, in a reply with several."""

    @property
    def label(self) -> str:
        return f"{self.action.emoji} {self.number}" if self.number else self.action.emoji

    @property
    def data(self) -> str:
        """What the platform hands back when the button is pressed."""
        return f"{self.action.code}:{self.target}"


@dataclass(frozen=True)
class Card:
    title: str
    body: str
    note: str = ""
    colour: int = 0xD9A441


@dataclass(frozen=True)
class Reply:
    """Every string is plain text, which a front must show literally."""

    text: str = ""
    cards: tuple[Card, ...] = ()
    buttons: tuple[tuple[Button, ...], ...] = ()
    """At most five rows of five."""


@dataclass(frozen=True)
class Answer:
    """A reply yet to be made. Discord has to know who will see it before the work starts."""

    make: Callable[[], Coroutine[object, None, Reply]]
    discreet: bool = False
    """Of no interest to the rest of the chat: hide it from them where the platform can."""

    @classmethod
    def aside(cls, reply: Reply) -> "Answer":
        """A discreet answer that takes no work."""

        async def make() -> Reply:
            return reply

        return cls(make, discreet=True)
