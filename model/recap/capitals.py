"""Learns the proper names of a text, and puts capitals back in what is made from it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from model.words import FUNCTION_WORDS

_WORD = re.compile(r"([^\W\d_]+)")
_PAIR = re.compile(r"\b(?=([^\W\d_]+ [^\W\d_]+))")
# Where a capital says nothing about the word.
_OPENING = re.compile(r"(?:^|[:!?¿¡«“\"(—|…]|\w{4}\.)\W{0,3}([^\W\d_]+)")
_FIRST_LETTER = re.compile(r"^[¿¡«“\"'(— ]*\w")


class Names:
    """The words, and pairs of words, that mostly have a capital in the middle of a sentence."""

    def __init__(self, sentences: Iterable[str]) -> None:
        spellings = Counter(
            phrase
            for sentence in sentences
            if not sentence.isupper()
            for phrase in _inner(sentence)
        )
        self._spellings = {
            phrase.lower(): phrase
            for phrase, count in reversed(spellings.most_common())
            if count > spellings[phrase.lower()]
            and all(word[0].isupper() for word in phrase.split())
            and phrase.lower() not in FUNCTION_WORDS
        }

    def within(self, text: str) -> set[str]:
        return self._spellings.keys() & _WORD.findall(text.lower())

    def restore(self, sentence: str) -> str:
        """Give capitals to its start and to the names in it."""
        letters = list(sentence)
        for start, phrase in _phrases(sentence):
            if phrase.islower() and len(name := self._spellings.get(phrase, "")) == len(phrase):
                letters[start : start + len(name)] = name
        return _FIRST_LETTER.sub(_capitalise, "".join(letters))


def _phrases(sentence: str) -> Iterator[tuple[int, str]]:
    """Each word and each pair of words, with where it starts."""
    for pattern in (_WORD, _PAIR):
        yield from ((found.start(), found[1]) for found in pattern.finditer(sentence))


def _inner(sentence: str) -> Iterator[str]:
    openings = {found.start(1) for found in _OPENING.finditer(sentence)}
    return (phrase for start, phrase in _phrases(sentence) if start not in openings)


def _capitalise(start: re.Match[str]) -> str:
    """Not where that takes more letters, as ß does: the recap has been measured already."""
    return capital if len(capital := start[0].upper()) == len(start[0]) else start[0]
