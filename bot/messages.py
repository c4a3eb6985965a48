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
class Community:
    """A server, a group or a private chat, by the platform's own id."""

    platform: Platform
    id: int


@dataclass(frozen=True)
class Caller:
    """Who is asking and where, by the platform's own ids."""

    community: Community
    player: int
    name: str = ""
    is_admin: bool = False
    """The request itself proves that they may moderate this community."""
    is_anonymous: bool = False
    """They speak as a group or a channel, whose id `player` then is."""
    thread: int | None = None
    """The topic of a forum in which they speak."""

    @property
    def platform(self) -> Platform:
        return self.community.platform

    @property
    def own_chat(self) -> Community:
        """Their private chat with the bot."""
        return Community(self.platform, self.player)

    @property
    def is_alone(self) -> bool:
        return self.community == self.own_chat and not self.is_anonymous


@dataclass(frozen=True)
class Attachment:
    """A file that came with a command, and has not been downloaded."""

    size: int
    """In bytes."""
    fetch: Callable[[], Coroutine[object, None, bytes]]
    """Raises RefusalError if it cannot be had."""

    @classmethod
    def of(cls, text: str) -> "Attachment":
        content = text.encode(errors="replace")

        async def fetch() -> bytes:
            return content

        return cls(len(content), fetch)


@dataclass(frozen=True)
class Action:
    """What a kind of button does."""

    code: str
    """Lives on in messages already sent, so it can never change."""
    emoji: str
    shortcut: str
    """What to type where the button cannot be clicked."""
    meaning: str
    caption: str = ""
    """Written on the button, where the emoji is not enough."""
    asks_which: bool = False
    """It only answers with numbered buttons, for which its own message had no room."""


@dataclass(frozen=True)
class Button:
    action: Action
    target: int = 0
    number: int | None = None
    """Which card it belongs to, in a reply with several."""
    caption: str = ""
    """Written on it in place of that number."""

    @property
    def label(self) -> str:
        return f"{self.action.emoji} {self.caption or self.number or self.action.caption}".rstrip()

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
    link: str = ""
    """Where the title leads."""


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Live:
    """What it takes to draw a posted reply again when one of its texts is hidden or restored."""

    view: str
    """Names the function that draws it. Stored, so it can never change."""
    target: int
    text_ids: tuple[int, ...]


@dataclass(frozen=True)
class Reply:
    """Every string is plain text, which a front must show literally."""

    text: str = ""
    cards: tuple[Card, ...] = ()
    buttons: tuple[tuple[Button, ...], ...] = ()
    """At most five rows of five."""
    file: File | None = None
    private: bool = False
    """For the asker alone: if it cannot reach them privately, it is not sent.

    Its answer must be discreet.
    """
    live: Live | None = None
    audience: Caller | None = None
    """It goes where this caller sits, which need not be where its button was pressed."""

    @property
    def is_bare_file(self) -> bool:
        return self.file is not None and not (self.text or self.cards)


@dataclass(frozen=True)
class Answer:
    """A reply yet to be made. Discord has to know who will see it before the work starts."""

    make: Callable[[], Coroutine[object, None, Reply]]
    discreet: bool = False
    """Of no interest to the rest of the chat: hide it from them where the platform can."""
    in_place: bool = False
    """If its reply has cards, it takes the place of the message whose button was pressed."""
    expendable: bool = False
    """Not worth waiting out a flood limit for, ahead of other players' replies."""

    @classmethod
    def aside(cls, reply: Reply, *, expendable: bool = False) -> "Answer":
        """A discreet answer that takes no work."""

        async def make() -> Reply:
            return reply

        return cls(make, discreet=True, expendable=expendable)
