"""Tells what a player wants, from the votes of the written lines that are most like theirs."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from model.innkeeper.encoder import Encoder
from model.innkeeper.likeness import Wordings, blend, closeness, directions
from model.innkeeper.packing import Packed
from model.innkeeper.protocol import FOLDER, PUZZLED, Heard
from model.innkeeper.spelling import Speller
from model.orders import Record
from model.words import WORD, words

DICTIONARY, LESSONS, VOTES = "dictionary.txt", "lessons.json", "votes.safetensors"
SHORTHAND = "shorthand.toml"
# The intent of a player who calls him and says nothing.
_CALLED = "attention"


class Lessons(Record):
    """What the rows and columns of the votes stand for."""

    lines: tuple[str, ...]
    intents: tuple[str, ...]
    doubt: float
    """An intent that scores less than this is too seldom right to be answered."""


def read_speller(folder: Path, lines: Iterable[str]) -> Speller:
    """It prefers what players often say to the rest of the dictionary."""
    counts = Counter(word for line in lines for word in words(line))
    said = sorted(counts, key=lambda word: (-counts[word], word))
    meanings = tomllib.loads((folder / SHORTHAND).read_text("utf-8-sig"))
    shorthand = {typed: meant for meant, forms in meanings.items() for typed in forms.split()}
    return Speller([*said, *(folder / DICTIONARY).read_text("utf-8").split()], shorthand)


class Listener:
    def __init__(self, folder: Path = FOLDER) -> None:
        self.lessons = Lessons.model_validate_json((folder / LESSONS).read_bytes())
        self.speller = read_speller(folder, self.lessons.lines)
        self._wordings = Wordings([self.speller.mend(line) for line in self.lessons.lines])
        self._encoder = Encoder(folder)
        self._arrays = Packed.load(folder / VOTES)

    def hear(self, line: str) -> Heard:
        typed = {self.speller.mend(word): word for word in WORD.findall(line)}
        return Heard(intent=self.intent(line), mended=self.speller.mend(line), typed=typed)

    def intent(self, line: str) -> str:
        if not (mended := self.speller.mend(line)):
            return PUZZLED if line else _CALLED
        direction = directions(self._encoder.encode([mended])[0], self._arrays["centre"])
        meaning = closeness(self._arrays["directions"] @ direction)
        scores = blend(self._wordings.cosines(mended), meaning) @ self._arrays["votes"]
        is_sure = scores.max() >= self.lessons.doubt
        return self.lessons.intents[scores.argmax()] if is_sure else PUZZLED
