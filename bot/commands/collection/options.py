"""What may follow /coleccion: one verb, and the rest of the line for it."""

import re
from dataclasses import dataclass
from datetime import timedelta

from bot import spanish
from bot.commands.definition import Option
from bot.commands.guessing import unknown_option
from bot.commands.options import clean
from bot.commands.words import find_kind
from bot.errors import RefusalError
from bot.messages import Arguments
from bot.spanish import collection as words
from bot.store.keepsakes import Search, searchable

_DRAWS = (words.ANYTHING, *(kind.name for kind in spanish.orders.KINDS), spanish.menu.COMMAND)

CAMPAIGN = Option(words.CAMPAIGN, words.CAMPAIGN_SUMMARY, has_suggestions=True)
SEARCH = Option(words.SEARCH, words.SEARCH_SUMMARY)
DRAW = Option(words.DRAW, words.DRAW_SUMMARY, choices=_DRAWS)
SHOW = Option(words.SHOW, words.SHOW_SUMMARY)
RENAME = Option(words.RENAME, words.RENAME_SUMMARY)
EDIT = Option(words.EDIT, words.EDIT_SUMMARY)
MOVE = Option(words.MOVE, words.MOVE_SUMMARY)
DELETE = Option(words.DELETE, words.DELETE_SUMMARY)
OPTIONS = (CAMPAIGN, SEARCH, DRAW, SHOW, RENAME, EDIT, MOVE, DELETE)

_VERBS = {searchable(option.name)[0]: option for option in OPTIONS} | {
    searchable(words.CAMPAIGNS.shortcut)[0]: CAMPAIGN
}
_FIRST_WORD = re.compile(r"(?P<word>[^\W\d_]+)(?:(?P<colon> ?[:=])| |$)(?P<rest>.*)")
_REFERENCE = re.compile(
    r"(?:n\.?[º°] ?|#)?(?P<number>[0-9]{1,9})(?:\.(?P<line>[0-9]))?(?:[ :,]+(?P<rest>.*))?", re.I
)
_QUOTED = re.compile('["“„«](?P<inside>[^"“”„«»]*)["”“»]')


@dataclass(frozen=True)
class Reference:
    """`12.3 Ron` is line 3 of number 12, and then `Ron`."""

    number: int
    position: int
    rest: str


def read_verbs(arguments: Arguments) -> dict[Option, str]:
    """At most one verb, beside which Discord's fields may name a campaign."""
    if isinstance(arguments, str):
        return _read_line(clean(arguments))
    given = {_verb(name): clean(value) for name, value in arguments.items()}
    first, *others = [option.name for option in given if option != CAMPAIGN] or [""]
    if others:
        raise RefusalError(words.ONE_THING.format(first=first, second=others[0]))
    return given


def read_reference(verb: Option, value: str, *, needs_rest: bool) -> Reference:
    found = _REFERENCE.fullmatch(value)
    if not found or needs_rest != bool(found["rest"]):
        raise usage(verb)
    return Reference(int(found["number"]), int(found["line"] or 0), unquoted(found["rest"] or ""))


def usage(verb: Option) -> RefusalError:
    return RefusalError(words.USAGE.format(verb=verb.name, example=words.EXAMPLES[verb.name]))


def lone_number(value: str) -> int | None:
    found = _REFERENCE.fullmatch(value)
    return int(found["number"]) if found and not (found["line"] or found["rest"]) else None


def after_campaign(value: str) -> str | None:
    """What follows the word "campaña", if the value begins with it."""
    first = _FIRST_WORD.fullmatch(value)
    is_campaign = first and _VERBS.get("".join(searchable(first["word"]))) == CAMPAIGN
    return unquoted(first["rest"].strip()) if first and is_campaign else None


def unquoted(value: str) -> str:
    quoted = _QUOTED.fullmatch(value)
    return quoted["inside"].strip() if quoted else value


def read_search(typed: str) -> Search:
    """Understands "esa cerveza de la semana pasada"."""
    spelt, ages = f" {' '.join(searchable(typed))} ", {}
    for phrase, (youngest, oldest) in words.TIMES.items():
        if f" {phrase} " in spelt:
            spelt = spelt.replace(f" {phrase} ", " ")
            ages = {"youngest": timedelta(youngest), "oldest": timedelta(oldest)}
    telling = [word for word in spelt.split() if word not in spanish.options.FILLER | words.FILLER]
    kinds = {word: kind for word in telling if (kind := _find_kind_or_menu(word))}
    # Without its plural ending, a word finds both numbers.
    beginnings = (re.sub(r"(?<=\w{3})e?s$", "", word) for word in telling if word not in kinds)
    return Search(tuple(beginnings), next(iter(kinds.values()), None), **ages)


def _find_kind_or_menu(word: str) -> str | None:
    is_menu = word.removesuffix("s") in (spanish.menu.COMMAND, *spanish.menu.ALIASES)
    return spanish.menu.COMMAND if is_menu else find_kind(word)


def _read_line(line: str) -> dict[Option, str]:
    first = _FIRST_WORD.fullmatch(line)
    if first and (first["colon"] or "".join(searchable(first["word"])) in _VERBS):
        return {_verb(first["word"]): first["rest"].strip()}
    return {SEARCH if lone_number(line) is None else SHOW: line} if line else {}


def _verb(name: str) -> Option:
    if not (verb := _VERBS.get("".join(searchable(name)))):
        raise unknown_option(name, [option.name for option in OPTIONS])
    return verb
