"""The rules that every served text keeps, whatever the critic thinks of it."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from model.cleanup import MAX_WORDS, MIN_WORDS
from model.copy_index import CopyIndex
from model.orders import JOKE, Creativity, Order
from model.plan import Example
from model.usage import Usage
from model.vocabulary import Themes
from model.words import repeated_words, sentences, words

MAX_NAME_WORDS = 8

_NAME = re.compile(r"[¡¿«]?\w[^<>]*")
# "Leña de Leña" is a slip, where "Letra a Letra" is an idiom.
_STUTTER = re.compile(r"\b(\w+) (?:de|del|de l[ao]s?|con) \1\b", re.IGNORECASE)
_WHOLE_SENTENCES = re.compile(r"[^<>«»]*(?:«[^<>«»]+»[^<>«»]*)*(?<=[.!?])")


class Fault(StrEnum):
    UNFINISHED = "unfinished"
    LENGTH = "length"
    OFF_THEME = "off theme"
    REPETITIVE = "repetitive"
    UNKNOWN_WORD = "unknown word"
    COPIED = "copied"
    INHERITED_CLOSING = "inherited closing"


@dataclass(frozen=True)
class Guards:
    usage: Usage
    copy_index: CopyIndex

    def find_fault(self, candidate: Example, order: Order, themes: Themes) -> Fault | None:
        # The player answers for their own opening words.
        own = candidate.text[len(order.prefix) :]
        if not _NAME.fullmatch(candidate.name) or not _WHOLE_SENTENCES.fullmatch(own):
            return Fault.UNFINISHED
        too_long = len(words(candidate.name)) > MAX_NAME_WORDS
        if too_long or not MIN_WORDS <= len(words(candidate.text)) <= MAX_WORDS:
            return Fault.LENGTH
        if not themes.are_all_in(f"{candidate.name}. {candidate.text}"):
            return Fault.OFF_THEME
        if self.usage.count_unseen(replace(candidate, text=own), size=1):
            return Fault.UNKNOWN_WORD
        if order.kind == JOKE:
            return None  # it repeats words on purpose, and is best told as it was written
        if repeated_words(own) or _STUTTER.search(candidate.name):
            return Fault.REPETITIVE
        if self.copy_index.is_copied(candidate.text):
            return Fault.COPIED
        if order.creativity is Creativity.HIGH and self.copy_index.is_copied(sentences(own)[-1]):
            return Fault.INHERITED_CLOSING
        return None
