"""Reads a player's opening words, so that the plan agrees with what they have already said."""

import re
from dataclasses import replace

from model.vocabulary import SETTING_SLOTS, Kind, Themes, Vocabulary
from model.words import words

# An article and a word, with any complement: "los enanos", "las montañas del norte".
_NOUN_PHRASE = re.compile(
    r"\b(?=((?:el|la|los|las|una?|unos|unas) (\w+)(?: del? (?:l[ao]s? )?\w+)?))"
)


def with_opening(themes: Themes, opening: str, kind: Kind, vocabulary: Vocabulary) -> Themes:
    """Add the base, ingredient, maker and place that the opening names."""
    ingredient_roles = set(kind.families.values())
    named = vocabulary.look_up(words(opening)).nouns
    base = list(filter(kind.has_base, named))[:1]
    ingredient = [noun for noun in named if ingredient_roles.intersection(noun.roles)][:1]
    setting: dict[str, str] = {}
    for phrase, head in _NOUN_PHRASE.findall(" ".join(words(opening))):
        for noun in vocabulary.look_up([head]).nouns:
            for role in SETTING_SLOTS.keys() & noun.roles if noun not in base else ():
                setting.setdefault(SETTING_SLOTS[role], phrase)
    nouns = list(dict.fromkeys([*base, *ingredient, *themes.nouns]))
    return replace(themes, nouns=nouns, setting=setting)
