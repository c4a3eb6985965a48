"""The options of the commands that order from the model, and how they are read."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot import spanish
from bot.commands.definition import Option
from bot.commands.guessing import bad_choice
from bot.commands.typed import read_typed
from bot.commands.words import find_creativity, find_level, find_tone, theme_words
from bot.errors import RefusalError
from bot.menu.lines import Level
from bot.messages import Arguments
from model.orders import (
    MAX_PREFIX_LENGTH,
    MAX_PREFIX_WORDS,
    MAX_THEME_LENGTH,
    MAX_THEMES,
    THEME_PATTERN,
    Creativity,
    Order,
    Tone,
)
from model.words import fold

T = TypeVar("T")

# As many as one Discord message can show and have buttons for.
MAX_COUNT = 10
MAX_INPUT_LENGTH = 500
# Invisible, but part of emoji such as the pirate flag.
_EMOJI_JOINER = re.compile(r"(?<=[^\w\s])\u200d(?=[^\w\s])")

THEME = Option(
    spanish.options.THEME,
    spanish.options.THEME_SUMMARY.format(most=MAX_THEMES),
    has_suggestions=True,
)
TONE = Option(spanish.options.TONE, spanish.options.TONE_SUMMARY, choices=tuple(Tone))
COUNT = Option(
    spanish.options.COUNT, spanish.options.COUNT_SUMMARY, numbers=range(1, MAX_COUNT + 1)
)
PREFIX = Option(spanish.options.PREFIX, spanish.options.PREFIX_SUMMARY)
CREATIVITY = Option(
    spanish.options.CREATIVITY, spanish.options.CREATIVITY_SUMMARY, choices=tuple(Creativity)
)
SECRET = Option(spanish.options.SECRET, spanish.options.SECRET_SUMMARY, is_flag=True)
LEVEL = Option(spanish.options.LEVEL, spanish.options.LEVEL_SUMMARY, choices=tuple(Level))
OPTIONS = (THEME, TONE, COUNT, SECRET, PREFIX, CREATIVITY)


@dataclass(frozen=True)
class Given:
    """Each method raises RefusalError, naming the cause, if what it reads is not valid."""

    pairs: Sequence[tuple[str, str]]

    def order(self, kind: str) -> Order:
        return Order(
            kind=kind,
            themes=self.themes(),
            tone=self.tone(),
            count=self._only(COUNT, _read_count) or 1,
            prefix=self._only(PREFIX, _read_prefix) or "",
            creativity=self._only(CREATIVITY, find_creativity) or Creativity.NORMAL,
        )

    def themes(self) -> tuple[str, ...]:
        return read_themes(" ".join(self._values(THEME)))

    def tone(self) -> Tone | None:
        return self._only(TONE, find_tone)

    def level(self) -> Level | None:
        return self._only(LEVEL, find_level)

    def is_secret(self) -> bool:
        flag = self._only(SECRET, lambda value: spanish.options.FLAGS.get(fold(value)))
        return flag == spanish.options.YES

    def _values(self, option: Option) -> list[str]:
        return [value for name, value in self.pairs if name == option.name]

    def _only(self, option: Option, read: Callable[[str], T | None]) -> T | None:
        readings = {read(value): value for value in self._values(option)}
        if None in readings:
            raise bad_choice(option, readings[None])
        first, *others = readings or [None]
        if others:
            raise RefusalError(
                spanish.options.CONFLICT.format(option=option.name, first=first, second=others[0])
            )
        return first


def read_options(
    arguments: Arguments, options: Sequence[Option], ignored: Collection[str] = ()
) -> Given:
    """Raises RefusalError."""
    if isinstance(arguments, str):
        return Given(read_typed(clean(arguments), [option.name for option in options], ignored))
    return Given([(name, clean(value)) for name, value in arguments.items()])


def read_order(kind: spanish.orders.Kind, arguments: Arguments) -> tuple[Order, bool]:
    """The order, and whether it is secret. Raises RefusalError."""
    given = read_options(arguments, OPTIONS, ignored=(kind.name, kind.plural))
    return given.order(kind.name), given.is_secret()


def clean(text: str) -> str:
    if len(text) > MAX_INPUT_LENGTH:
        raise RefusalError(spanish.options.TOO_LONG.format(most=MAX_INPUT_LENGTH))
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not _EMOJI_JOINER.sub("", text).isprintable():
        raise RefusalError(spanish.options.UNPRINTABLE)
    return text


def _read_count(value: str) -> int:
    count = int(value) if value.isdecimal() else spanish.options.NUMBERS.get(fold(value), 0)
    if not 1 <= count <= MAX_COUNT:
        raise RefusalError(spanish.options.BAD_COUNT.format(value=value, most=MAX_COUNT))
    return count


def _read_prefix(value: str) -> str:
    if len(value) > MAX_PREFIX_LENGTH or len(value.split()) > MAX_PREFIX_WORDS:
        raise RefusalError(
            spanish.options.PREFIX_TOO_LONG.format(
                words=MAX_PREFIX_WORDS, characters=MAX_PREFIX_LENGTH
            )
        )
    return value


def read_themes(text: str) -> tuple[str, ...]:
    words = theme_words(text)
    for word in words:
        # Dropping the `sin` of `sin alcohol` would serve the opposite of what was asked.
        if fold(word) in spanish.options.NEGATIONS:
            raise RefusalError(spanish.options.NEGATED_THEME.format(value=word))
        if len(word) > MAX_THEME_LENGTH:
            raise RefusalError(spanish.options.THEME_TOO_LONG.format(most=MAX_THEME_LENGTH))
        if not re.fullmatch(THEME_PATTERN, word):
            raise RefusalError(spanish.options.BAD_THEME.format(value=word))
    if len(words) > MAX_THEMES:
        raise RefusalError(
            spanish.options.TOO_MANY_THEMES.format(
                most=MAX_THEMES, count=len(words), words=spanish.series.all_of(list(words))
            )
        )
    return words
