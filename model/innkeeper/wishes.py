"""Finds the drink or dish that a player asks for, and makes an order of it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from model.innkeeper.protocol import Heard
from model.orders import MAX_THEME_LENGTH, MAX_THEMES, THEME_PATTERN, Order
from model.vocabulary import Vocabulary
from model.words import FUNCTION_WORDS

_MENU = ("bebida", "comida")
_INGREDIENTS = frozenset({"sabor", "vianda", "carne"})
# These lead up to the thing, or round it off, and are never the thing itself.
_VAGUE = frozenset({"algo", "lo", "bebida", "trago", "vaso", "copa", "jarra", "comida", "plato"})
_MEALS = frozenset({"beber", "tomar", "comer", "cenar", "picar", "almorzar", "desayunar"})
_NO_THEME = _VAGUE | _MEALS | FUNCTION_WORDS | {"bebidas", "casa", "día", "mejor", "tú", "qué"}
_LINKS = frozenset({"de", "del", "con", "los", "las", "la"})
_UNWANTED = re.compile(r"\b(?:sin|ni|nada de|no \w+)(?: de| una?)? \w+")
_CLAUSE_BREAK = re.compile(r"\b(?:y|o|a|para|por|qu[eé]|s[ií]|pero|antes|c[oó]mo)\b")
# The speller cannot tell the drink from the pronoun.
_TEA = re.compile(r"\b(un|de|tienes|hay|quiero|dame) te\b")


def read_wish(heard: Heard, kind: str, vocabulary: Vocabulary) -> Order:
    """The first thing that the line names, which outranks the `kind` that it sounded like."""
    kind, mended = _find(heard.mended, kind, vocabulary)
    # What the model does not know may be a campaign's own name, which no speller should touch.
    themes = (heard.typed.get(w, w) if vocabulary.look_up([w]).unknown else w for w in mended)
    usable = dict.fromkeys(filter(_can_be_theme, themes))
    return Order(kind=kind, themes=tuple(usable)[:MAX_THEMES])


def _find(mended: str, kind: str, vocabulary: Vocabulary) -> tuple[str, list[str]]:
    wanted = _UNWANTED.sub("y", _TEA.sub(r"\1 té", mended))
    clauses = [clause.split() for clause in _CLAUSE_BREAK.split(wanted)]
    phrases = [
        clause[at:]
        for clause in clauses
        for at, before in enumerate(["", *clause[:-1]])
        if clause and before != "algo"  # "algo dulce" is not "un dulce"
    ]
    menu = [entry for entry in vocabulary.kinds if entry.name in _MENU]
    for thing, *rest in (phrase for phrase in phrases if phrase[0] not in _NO_THEME):
        for noun in vocabulary.look_up([thing]).nouns:
            kinds = [entry.name for entry in menu if entry.has_base(noun)]
            if kinds or _INGREDIENTS.intersection(noun.roles):
                asked = kind if kind in kinds or not kinds else kinds[0]
                return asked, [thing, *_details(rest, vocabulary)]
    details = (_details(rest, vocabulary) for first, *rest in phrases if first in _VAGUE)
    return kind, next(filter(None, details), [])


def _details(following: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """What the thing is like, and what it is made of or comes with."""
    traits = {form for trait in vocabulary.traits for form in (trait.masculine, trait.feminine)}
    return [
        word
        for before, word in pairwise(["", *following])
        if word not in _NO_THEME
        if word.removesuffix("s") in traits or before in _LINKS
    ]


def _can_be_theme(word: str) -> bool:
    return len(word) <= MAX_THEME_LENGTH and bool(re.fullmatch(THEME_PATTERN, word))
