"""The options of the describing commands, and how they become an order."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

from bot import spanish
from bot.commands.definition import Option
from bot.commands.typed import read_typed
from bot.commands.words import find_creativity, find_tone, fold, theme_words
from bot.errors import RefusalError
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

T = TypeVar("T")

# As many as one Discord message can show and have buttons for.
MAX_COUNT = 10
MAX_INPUT_LENGTH = 500

THEME = Option(spanish.options.THEME, spanish.options.THEME_SUMMARY.format(most=MAX_THEMES))
TONE = Option(spanish.options.TONE, spanish.options.TONE_SUMMARY, choices=tuple(Tone))
COUNT = Option(
    spanish.options.COUNT, spanish.options.COUNT_SUMMARY, numbers=range(1, MAX_COUNT + 1)
)
PREFIX = Option(spanish.options.PREFIX, spanish.options.PREFIX_SUMMARY)
CREATIVITY = Option(
    spanish.options.CREATIVITY, spanish.options.CREATIVITY_SUMMARY, choices=tuple(Creativity)
)
OPTIONS = (THEME, TONE, COUNT, PREFIX, CREATIVITY)


def read_order(kind: spanish.orders.Kind, arguments: Arguments) -> Order:
    """Raises RefusalError, naming the cause, unless the arguments make a valid order."""
    if isinstance(arguments, str):
        given = list(read_typed(clean(arguments), ignored=(kind.name, kind.plural)))
    else:
        given = [(name, clean(value)) for name, value in arguments.items()]

    def values(option: Option) -> list[str]:
        return [value for name, value in given if name == option.name]

    return Order(
        kind=kind.name,
        themes=_read_themes(" ".join(values(THEME))),
        tone=_only(TONE, (_read_choice(TONE, find_tone, value) for value in values(TONE))),
        count=_only(COUNT, map(_read_count, values(COUNT))) or 1,
        prefix=_only(PREFIX, map(_read_prefix, values(PREFIX))) or "",
        creativity=_only(
            CREATIVITY,
            (_read_choice(CREATIVITY, find_creativity, value) for value in values(CREATIVITY)),
        )
        or Creativity.NORMAL,
    )


def clean(text: str) -> str:
    if len(text) > MAX_INPUT_LENGTH:
        raise RefusalError(spanish.options.TOO_LONG.format(most=MAX_INPUT_LENGTH))
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not text.isprintable():
        raise RefusalError(spanish.options.UNPRINTABLE)
    return text


def _only(option: Option, values: Iterable[T]) -> T | None:
    first, *others = dict.fromkeys(values) or [None]
    if others:
        raise RefusalError(
            spanish.options.CONFLICT.format(option=option.name, first=first, second=others[0])
        )
    return first


def _read_choice(option: Option, find: Callable[[str], T | None], value: str) -> T:
    if (choice := find(value)) is None:
        choices = spanish.series.either(list(option.choices))
        raise RefusalError(
            spanish.options.BAD_CHOICE.format(value=value, option=option.name, choices=choices)
        )
    return choice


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


def _read_themes(text: str) -> tuple[str, ...]:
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
