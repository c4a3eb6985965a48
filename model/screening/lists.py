"""Reads the word lists that come with the package, and those of a community."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from model.screening.inflection import inflect, with_plural
from model.screening.tokens import plain_words
from model.screening.word_list import WordList

_FILE = Path(__file__).parent / "words.toml"


def entries(table: str, key: str) -> list[str]:
    return [entry.strip() for entry in _tables()[table][key].split(",")]


def forms(table: str, *keys: str) -> Iterator[tuple[str, str]]:
    """Each form with its key, for the given keys or else for all the table's."""
    for key in keys or _tables()[table]:
        yield from ((form, key) for entry in entries(table, key) for form in inflect(entry))


@lru_cache(maxsize=256)
def community_list(typed: tuple[str, ...]) -> WordList[None]:
    """Words as moderators type them: no notation, and plurals go without saying."""
    phrases = (" ".join(plain_words(entry)) for entry in typed)
    return WordList((form, None) for phrase in phrases if phrase for form in with_plural(phrase))


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(_FILE.read_text("utf-8"))
