"""Finds listed words and phrases among tokens, however they are spaced."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from model.screening.tokens import Token

# Enough for a phrase spelt letter by letter. The bound keeps the search linear.
MAX_TOKENS = 32
# Further symbols in a row are only punctuation; read as letters, they would spell anything.
_MAX_SYMBOLS = 2

Label = TypeVar("Label", covariant=True)


@dataclass(frozen=True)
class Match(Generic[Label]):
    places: range
    """Of its tokens."""
    label: Label
    form: str


class WordList(Generic[Label]):
    def __init__(self, forms: Iterable[tuple[str, Label]]) -> None:
        """A form that is given twice keeps its first label."""
        self._entries: dict[str, tuple[str, Label]] = {}
        for form, label in forms:
            self._entries.setdefault(form.replace(" ", ""), (form, label))
        self._keys = sorted(self._entries)

    def __contains__(self, letters: object) -> bool:
        return letters in self._entries

    def find(
        self, tokens: Sequence[Token], is_ordinary: Callable[[str], bool]
    ) -> Iterator[Match[Label]]:
        """Every match, by first token and then by length.

        A match begins and ends where tokens do, so `computador` holds none. It may span tokens,
        unless all are ordinary words that spell it by chance, as `por no` does.
        """
        for start in range(len(tokens) if self._keys else 0):
            if all(token.is_symbol for token in tokens[start : start + _MAX_SYMBOLS + 1]):
                continue
            begun, symbols = [""], 0
            for end in range(start + 1, min(start + MAX_TOKENS, len(tokens)) + 1):
                token = tokens[end - 1]
                symbols = symbols + 1 if token.is_symbol else 0
                if symbols > _MAX_SYMBOLS:
                    continue
                spelt = dict.fromkeys(head + tail for head in begun for tail in token.readings)
                for letters in spelt:
                    if letters in self._entries and letters not in begun:
                        form, label = self._entries[letters]
                        if _is_meant(form, tokens[start:end], is_ordinary):
                            yield Match(range(start, end), label, form)
                begun = [letters for letters in spelt if self._begins_an_entry(letters)]
                if not begun:
                    break

    def _begins_an_entry(self, letters: str) -> bool:
        at = bisect_left(self._keys, letters)
        return bool(letters) and at < len(self._keys) and self._keys[at].startswith(letters)


def _is_meant(form: str, tokens: Sequence[Token], is_ordinary: Callable[[str], bool]) -> bool:
    pieces = [token.plain for token in tokens if not token.is_symbol]
    if " ".join(pieces) == form:
        return True
    if all(map(str.isdigit, pieces)):
        return False
    return len(tokens) == 1 or not all(map(is_ordinary, pieces))
