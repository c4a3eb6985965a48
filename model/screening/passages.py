"""Reads a text as the classifier does: words with their senses, in passages about people."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from model.screening.lists import forms
from model.screening.spelling import respell
from model.screening.tokens import Token
from model.screening.word_list import WordList

NAME_CALLING = frozenset({"epithet", "slur"})
TARGETS = NAME_CALLING | {"group", "nation", "colour"}
# These are mostly said of things, as in `vino negro` and `bosque salvaje`.
_ADJECTIVES = frozenset({"nation", "colour", "epithet"})
_BEFORE_A_NOUN = frozenset({"the", "that", "all", "person", "insult", "swear", "hate", "violence"})
_BEFORE_A_SINGULAR = frozenset({"ningun", "ninguna", "algun", "alguna", "solo", "eres"})
_LINKS = frozenset({"y", "o", "muy", "tan"})
_SENTENCE_END = re.compile(r"[.!?…][\"»”)]?\s|\n")
# Longer sentences are cut, so that the work per word is bounded.
_MAX_TERMS = 60


@dataclass(frozen=True)
class Term:
    word: str
    sense: str
    """A key of the `senses` table, or empty."""
    typed: str
    gap: str
    """The spaces and punctuation before it."""


Sentence = list[Term]
Passage = list[Sentence]


def passages(
    text: str,
    tokens: Sequence[Token],
    is_ordinary: Callable[[str], bool],
    allowed: Container[str] = (),
) -> Iterator[Passage]:
    """Each sentence that may name a real-world group, with its neighbours."""
    sentences: list[Sentence] = []
    for term in _terms(text, tokens, is_ordinary):
        if not sentences or _SENTENCE_END.search(term.gap) or len(sentences[-1]) == _MAX_TERMS:
            sentences.append([])
        is_adjective = term.sense in _ADJECTIVES and not _is_noun(term, sentences[-1])
        is_allowed = term.sense in NAME_CALLING and term.word in allowed
        sentences[-1].append(replace(term, sense="") if is_adjective or is_allowed else term)
    for at, sentence in enumerate(sentences):
        if any(term.sense in TARGETS for term in sentence):
            yield sentences[max(at - 1, 0) : at + 2]


@cache
def _senses() -> WordList[str]:
    swearing = ((form, "swear") for form, _ in forms("text", "profanity", "sexual"))
    return WordList(chain(forms("senses"), forms("text", "slur"), swearing))


def _terms(
    text: str, tokens: Sequence[Token], is_ordinary: Callable[[str], bool]
) -> Iterator[Term]:
    tokens = [part for token in tokens for part in respell(token, text, _senses(), is_ordinary)]
    longest = {match.places.start: match for match in _senses().find(tokens, is_ordinary)}
    at = read = 0
    while at < len(tokens):
        first, match = tokens[at], longest.get(at)
        at = match.places.stop if match else at + 1
        if match or not first.is_symbol:
            word, sense = (match.form, match.label) if match else (first.plain, "")
            end = tokens[at - 1].end
            yield Term(word, sense, text[first.start : end], text[read : first.start])
            read = end


def _is_noun(term: Term, before: Sentence) -> bool:
    word, sense = (before[-1].word, before[-1].sense) if before else ("", "")
    if sense in _BEFORE_A_NOUN or word in _BEFORE_A_SINGULAR:
        return True
    # A plural adjective needs a plural noun to describe.
    is_described = word in _LINKS or (word.endswith("s") and word != "mas" and "," not in term.gap)
    return term.word.endswith("s") and not is_described
