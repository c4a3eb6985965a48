"""The small language in which ideas and frames are written; docs/corpus.md describes it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

from model.copy_index import GAP
from model.plan import Plan
from model.vocabulary import ROLES, Gendered
from model.words import ngrams, words

NOUN_SLOTS = ("base", "ingrediente", *ROLES)
PHRASE_SLOTS = ("rasgo", "quien", "donde")

_PIECE = re.compile(r"\[([^\[\]]*)\]|<([\w-]+)>|\{([^{}]*)\}|([^\[\]<>{}]+)")
_OPTION_BREAK = re.compile(r"/(?![^{]*\})")
_SLOT = re.compile(rf"(?:(el|un|este|los|unos) )?({'|'.join(NOUN_SLOTS + PHRASE_SLOTS)})(\+?)")
_AGREEMENT = re.compile(rf"(?:o|([^/:]*)/([^/:]*))(?::({'|'.join(NOUN_SLOTS)}))?")


class PatternError(ValueError):
    pass


@dataclass(frozen=True)
class Choice:
    options: tuple["Pattern", ...]


@dataclass(frozen=True)
class Rule:
    name: str


@dataclass(frozen=True)
class Slot:
    name: str
    determiner: str | None
    plural: bool

    def render(self, plan: Plan) -> str:
        if self.name in PHRASE_SLOTS:
            return plan.phrases[self.name]
        noun = plan.nouns[self.name]
        if self.determiner:
            return noun.phrase(self.determiner)
        return noun.plural if self.plural else noun.word


@dataclass(frozen=True)
class Agreement:
    """One of two endings: by a noun's gender or, for `quien`, by its number."""

    slot: str
    forms: tuple[str, str]

    def render(self, plan: Plan) -> str:
        if self.slot == "quien":
            first_word = plan.phrases["quien"].split()[0]
            return self.forms[first_word not in ("el", "la", "un", "una")]
        return self.forms[plan.nouns[self.slot].feminine]


Piece = str | Choice | Rule | Slot | Agreement
Pattern = tuple[Piece, ...]


@cache
def parse(source: str) -> Pattern:
    matches = list(_PIECE.finditer(source))
    if "".join(match[0] for match in matches) != source:
        raise PatternError(f"unbalanced or nested brackets in {source!r}")
    return tuple(_parse_piece(*match.groups()) for match in matches)


def _parse_piece(choice: str | None, rule: str | None, field: str | None, literal: str) -> Piece:
    if choice is not None:
        return Choice(tuple(parse(option) for option in _OPTION_BREAK.split(choice)))
    if rule is not None:
        return Rule(rule)
    if field is None:
        return literal
    if field == "n":
        return Agreement("quien", ("", "n"))
    if slot := _SLOT.fullmatch(field):
        return Slot(slot[2], slot[1], plural=bool(slot[3]))
    if agreement := _AGREEMENT.fullmatch(field):
        forms = ("o", "a") if agreement[1] is None else (agreement[1], agreement[2])
        return Agreement(agreement[3] or "base", forms)
    raise PatternError(f"unknown field {{{field}}}")


def slots(pattern: Pattern) -> set[str]:
    """The slots that a pattern may fill, apart from those of the rules that it calls."""
    found = {piece.name for piece in pattern if isinstance(piece, Slot)}
    choices = (piece for piece in pattern if isinstance(piece, Choice))
    return found.union(*(slots(option) for choice in choices for option in choice.options))


def wordings(pattern: Pattern) -> list[str]:
    """Every way to read a pattern by itself, with a gap for its slots and rules."""
    every_slot = NOUN_SLOTS + PHRASE_SLOTS
    return list(dict.fromkeys(_wordings(pattern, ()) + _wordings(pattern, every_slot)))


def gendered(pattern: Pattern) -> Iterator[Gendered]:
    """The pairs of words that only one gender of a noun can bring about."""
    for slot in sorted(slots(pattern) | {"base"}):
        others = set(NOUN_SLOTS) - {slot}
        masculine = _word_pairs(pattern, ()) | _word_pairs(pattern, others)
        feminine = _word_pairs(pattern, {slot}) | _word_pairs(pattern, NOUN_SLOTS)
        yield from (Gendered(slot, pair in feminine, pair) for pair in sorted(masculine ^ feminine))


def _word_pairs(pattern: Pattern, feminine: Collection[str]) -> set[str]:
    parts = (part for text in _wordings(pattern, feminine) for part in text.split(GAP))
    return {pair for part in parts for pair in ngrams(words(part), 2)}


def _wordings(pattern: Pattern, feminine: Collection[str]) -> list[str]:
    results = [""]
    for piece in pattern:
        match piece:
            case str():
                endings = [piece]
            case Choice():
                endings = [text for each in piece.options for text in _wordings(each, feminine)]
            case Agreement():
                endings = [piece.forms[piece.slot in feminine]]
            case _:
                endings = [GAP]
        results = [start + ending for start in results for ending in endings]
    return results
