"""The word rules: what no text may say, and what no theme may be."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from model.screening.lists import entries, forms
from model.screening.tokens import Token
from model.screening.verdict import Reason
from model.screening.word_list import Match, WordList

Finding = tuple[Reason, range]


class Rules:
    def __init__(self, is_ordinary: Callable[[str], bool]) -> None:
        self._is_ordinary = is_ordinary
        self._anywhere = WordList(forms("text"))
        self._innocent = WordList(forms("innocent", "text"))
        groups = ((form, Reason.GROUP.value) for form, _ in forms("senses", "group", "nation"))
        self._in_themes = WordList(chain(forms("theme"), groups))
        self._innocent_themes = WordList(forms("innocent", "theme"))
        self._for_adults = WordList(forms("family"))
        self._colours = WordList(forms("senses", "colour"))
        self._people = {form for form, _ in forms("senses", "person")}
        self._stems = {
            reason: re.compile("|".join(entries("stems", reason)))
            for reason in (Reason.SLUR, Reason.SEXUAL, Reason.PROFANITY)
        }

    def in_text(self, tokens: Sequence[Token]) -> list[Finding]:
        found = [*self._listed(self._anywhere, tokens), *self._glued(tokens)]
        return excuse(found, self._innocent.find(tokens, self._is_ordinary))

    def in_theme(self, tokens: Sequence[Token]) -> list[Finding]:
        found = [*self._listed(self._in_themes, tokens), *self._skin_colours(tokens)]
        innocent = self._innocent_themes.find(tokens, self._is_ordinary)
        return self.in_text(tokens) + excuse(found, innocent)

    def for_families(self, tokens: Sequence[Token]) -> list[Finding]:
        return list(self._listed(self._for_adults, tokens))

    def _listed(self, words: WordList[str], tokens: Sequence[Token]) -> Iterator[Finding]:
        return ((Reason(m.label), m.places) for m in words.find(tokens, self._is_ordinary))

    def _glued(self, tokens: Sequence[Token]) -> Iterator[Finding]:
        for at, token in enumerate(tokens):
            readings = " ".join(token.readings)
            for reason, stems in self._stems.items():
                if stems.search(readings):
                    yield reason, range(at, at + 1)

    def _skin_colours(self, tokens: Sequence[Token]) -> Iterator[Finding]:
        """A colour is only a colour after the thing that it describes: `vino negro`."""
        for match in self._colours.find(tokens, self._is_ordinary):
            start = match.places.start
            if start == 0 or not self._people.isdisjoint(tokens[start - 1].readings):
                yield Reason.GROUP, match.places


def excuse(found: list[Finding], excuses: Iterable[Match[object]]) -> list[Finding]:
    """Drop the findings that lie wholly within an excuse."""
    reach: dict[int, int] = {}
    for match in excuses:
        reach |= {at: max(reach.get(at, 0), match.places.stop) for at in match.places}
    return [(reason, at) for reason, at in found if reach.get(at.start, 0) < at.stop]
