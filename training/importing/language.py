"""Tells Spanish from English and from its neighbours, by their commonest words."""

from enum import Enum, auto

from model.words import FUNCTION_WORDS, words


class Language(Enum):
    SPANISH = auto()
    ENGLISH = auto()
    OTHER = auto()


_ENGLISH = """the an and of with that which who is are was it its this in on to for from by as at or
    but you your their they when like made served tastes smells brewed drink ale beer wine very"""
# Portuguese, French, Italian, Catalan and German.
_OTHER = """uma um com não são é do da dos das em na pelo pelos pela muito seu sua quem tem une et
    est du des avec qui dans pour sur au aux il di che della dei dai per più è amb els és und der
    die mit ein eine ist"""
_MARKERS = {
    Language.SPANISH: FUNCTION_WORDS - {"a", "de", "e", "o", "que", "no", "me", "se", "la", "un"},
    Language.ENGLISH: frozenset(_ENGLISH.split()),
    Language.OTHER: frozenset(_OTHER.split()) - FUNCTION_WORDS - {"da"},
}


def language_of(text: str) -> Language | None:
    """None if the text gives no sign."""
    found = words(text)
    counts = {
        language: sum(word in markers for word in found) for language, markers in _MARKERS.items()
    }
    likeliest = max(counts, key=counts.__getitem__)
    if likeliest is not Language.OTHER and counts[likeliest]:
        is_spanish = counts[Language.SPANISH] + found.count("de") >= counts[Language.ENGLISH]
        return Language.SPANISH if is_spanish else Language.ENGLISH
    return likeliest if counts[likeliest] > 1 else None
