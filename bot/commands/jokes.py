"""How /chiste is read: what a player types may be a theme, or the joke's opening words."""

import re

from bot import spanish
from bot.commands.options import COUNT, PREFIX, SECRET, THEME, Given, clean, read_options
from bot.commands.words import theme_words
from bot.errors import RefusalError
from bot.messages import Arguments
from model.orders import JOKE, MAX_THEMES, Order
from model.words import fold

JOKE_OPTIONS = (THEME, COUNT, SECRET, PREFIX)

_OPTION = rf"(?:\d+|(?:en )?(?:{'|'.join(spanish.options.SECRET_WORDS)})|\w+[:=]\S+)"
# Where the slash is left out, the command's own name is part of the line.
_BEFORE = rf"(?:{_OPTION}|{JOKE}s?)"
# A colon may end the free words, as in "y dice:". Anywhere else it names an option.
_FREE_WORDS_AMID_OPTIONS = re.compile(
    rf"(?P<before>(?:{_BEFORE} )*)(?P<free>[^:=\"“«]+?:?)(?P<after>(?: {_OPTION})*)", re.IGNORECASE
)


def read_joke(kind: spanish.orders.Kind, arguments: Arguments) -> tuple[Order, bool]:
    """The order, and whether it is secret. Raises RefusalError."""
    ignored = (kind.name, kind.plural, *spanish.jokes.FILLER)
    if isinstance(arguments, str):
        line = _FREE_WORDS_AMID_OPTIONS.fullmatch(clean(arguments))
        if line and _is_opening(line["free"], ignored):
            arguments = f"{line['before']}{line['after']} {PREFIX.name}:{line['free']}"
    pairs = read_options(arguments, JOKE_OPTIONS, ignored).pairs
    given = Given([_as_meant(name, value, ignored) for name, value in pairs])
    order = given.order(kind.name)
    if re.match(spanish.jokes.RIDDLE, fold(order.prefix)):
        raise RefusalError(spanish.jokes.NO_RIDDLES)
    return order, given.is_secret()


def _as_meant(name: str, value: str, ignored: tuple[str, ...]) -> tuple[str, str]:
    """Where options are fields, a sentence is as likely to be put in the first."""
    if name == PREFIX.name or (name == THEME.name and _is_opening(value, ignored)):
        return PREFIX.name, re.sub(r" ?(?:\.\.+|…)$", "", value)
    return name, value


def _is_opening(text: str, ignored: tuple[str, ...]) -> bool:
    telling = [word for word in map(fold, theme_words(text)) if word not in ignored]
    return len(telling) > MAX_THEMES or not spanish.jokes.OPENERS.isdisjoint(telling)
