"""The options of /ajustes, and what they make of a community's settings."""

import re
from collections.abc import Mapping

from bot.commands.definition import Option
from bot.errors import RefusalError
from bot.spanish import options, settings
from bot.store.houses import DEFAULTS, House
from model.words import fold

MAX_WORDS = 200
MAX_WORD_LENGTH = 40

DESK = Option(settings.DESK, settings.DESK_SUMMARY, is_channel=True)
FAMILY = Option(settings.FAMILY, settings.FAMILY_SUMMARY, choices=(options.YES, options.NO))
BLOCK = Option(settings.BLOCK, settings.BLOCK_SUMMARY)
ALLOW = Option(settings.ALLOW, settings.ALLOW_SUMMARY)
DROP = Option(settings.DROP, settings.DROP_SUMMARY)
# Anyone can found a community, so there is a ceiling on what its moderators can grant.
PLAYER_QUOTA = Option(settings.PLAYER_QUOTA, settings.PLAYER_QUOTA_SUMMARY, numbers=range(1, 61))
CHAT_QUOTA = Option(settings.CHAT_QUOTA, settings.CHAT_QUOTA_SUMMARY, numbers=range(1, 301))
REPORTS = Option(settings.REPORTS, settings.REPORTS_SUMMARY, numbers=range(1, 21))

_NUMBERS = {PLAYER_QUOTA: "player_quota", CHAT_QUOTA: "chat_quota", REPORTS: "reports_to_hide"}
_RESETS = {
    settings.DESK: ("desk",),
    settings.ALL_WORDS: ("blocked", "allowed"),
    settings.ALL_LIMITS: tuple(_NUMBERS.values()),
}
RESET = Option(settings.RESET, settings.RESET_SUMMARY, choices=tuple(_RESETS))
OPTIONS = (DESK, FAMILY, BLOCK, ALLOW, DROP, *_NUMBERS, RESET)
# They can only make the bot stricter than it is by default.
WHEN_ALONE = (FAMILY, BLOCK, DROP)

_QUOTES = '"“”„«»'
_WORD = re.compile(rf"[{_QUOTES}].*?[{_QUOTES}]|\S+")


def apply(given: Mapping[Option, str], house: House) -> House:
    """Raises RefusalError. A desk must have been checked, and be given as its id."""
    reset = _RESETS.get(given.get(RESET, ""), ())
    house = house.model_copy(update={name: getattr(DEFAULTS, name) for name in reset})
    changes: dict[str, object] = {
        name: int(given[option])
        for option, name in {**_NUMBERS, DESK: "desk"}.items()
        if option in given
    }
    if FAMILY in given:
        changes["family"] = given[FAMILY] == options.YES
    return house.model_copy(update=changes | _word_lists(given, house))


def _word_lists(given: Mapping[Option, str], house: House) -> dict[str, tuple[str, ...]]:
    """A word goes to the list that it was last given for, and leaves the other."""
    block, allow, drop = (_read_words(given.get(option, "")) for option in (BLOCK, ALLOW, DROP))
    listed = set(map(fold, house.blocked + house.allowed))
    if strangers := [word for key, word in drop.items() if key not in listed]:
        raise RefusalError(settings.NOT_LISTED.format(word=strangers[0]))
    named = block | allow | drop
    lists = {
        name: (*(word for word in old if fold(word) not in named), *new.values())
        for name, old, new in [("blocked", house.blocked, block), ("allowed", house.allowed, allow)]
    }
    if any(len(words) > MAX_WORDS for words in lists.values()):
        raise RefusalError(settings.TOO_MANY_WORDS.format(most=MAX_WORDS))
    return lists


def _read_words(typed: str) -> dict[str, str]:
    """By their folded form. Commas part them, or else spaces do; quotes keep a phrase whole."""
    pieces = re.split("[,;]", typed) if re.search("[,;]", typed) else _WORD.findall(typed)
    words = [word for piece in pieces if (word := piece.strip(f" {_QUOTES}"))]
    if any(len(word) > MAX_WORD_LENGTH or not any(map(str.isalpha, word)) for word in words):
        raise RefusalError(settings.BAD_WORD.format(most=MAX_WORD_LENGTH))
    return {fold(word): word for word in words}
