"""The words that the model knows as themes."""

import asyncio
import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from model import bundle
from model.vocabulary import Vocabulary
from model.words import fold


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        # A noun with no role can only name a place, which any word can.
        self._themes = sorted(
            (fold(noun.word), noun.word) for noun in vocabulary.nouns if noun.roles
        )

    def split(self, words: Sequence[str]) -> list[tuple[str, ...]]:
        """Part "dragón luna" into two themes, but keep "vino tinto" or "Puerto Gris" whole."""
        if len(self.vocabulary.look_up(words).nouns) == len(words):
            return [(word,) for word in words]
        return [tuple(words)]

    def starting_with(self, typed: str) -> Iterator[str]:
        """In alphabetical order, whatever the case and accents."""
        start = fold(typed)
        following = self._themes[bisect_left(self._themes, (start,)) :]
        return (word for _, word in takewhile(lambda pair: pair[0].startswith(start), following))


async def read_lexicon(folder: Path) -> Lexicon:
    """Read at its first use, and again when the model changes."""
    return await asyncio.to_thread(_read, folder)


@lru_cache(maxsize=1)
def _read(folder: Path) -> Lexicon:
    content = json.loads((folder / bundle.VOCABULARY).read_bytes())
    return Lexicon(Vocabulary.model_validate(content | {"ideas": ()}))
