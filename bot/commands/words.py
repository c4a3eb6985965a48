"""Recognising Spanish words however they are typed."""

import re
import unicodedata

from bot import spanish
from bot.menu.lines import Level
from model.orders import JOKE, Creativity, Tone
from model.words import fold

_SEPARATORS = re.compile(r"[\s,;¡!¿?()…]+")
_TYPOGRAPHIC_APOSTROPHE = "\N{RIGHT SINGLE QUOTATION MARK}"


def split_words(text: str) -> list[str]:
    """The words as they were spelt, without the punctuation between them."""
    pieces = _SEPARATORS.split(text.replace(_TYPOGRAPHIC_APOSTROPHE, "'"))
    return [word for piece in pieces if (word := piece.rstrip("."))]


def theme_words(text: str) -> tuple[str, ...]:
    """Each word that says something, once, as it was first spelt."""
    words: dict[str, str] = {}
    for word in split_words(unicodedata.normalize("NFC", text)):
        if fold(word) not in spanish.options.FILLER:
            words.setdefault(fold(word), word)
    return tuple(words.values())


def find_tone(word: str) -> Tone | None:
    return next((tone for tone in Tone if stem(tone) == stem(word)), None)


def find_creativity(word: str) -> Creativity | None:
    return next((level for level in Creativity if stem(level) == stem(word)), None)


def find_level(word: str) -> Level | None:
    spellings = {**{str(level): level for level in Level}, **spanish.options.LEVEL_WORDS}
    return next((level for each, level in spellings.items() if stem(each) == stem(word)), None)


def find_kind(word: str) -> str | None:
    kinds = spanish.orders.KINDS
    return next((kind.name for kind in kinds if fold(word) in (kind.name, kind.plural)), None)


def find_ordered_kind(sentence: str) -> str | None:
    """What "dame tres bebidas de dragón" asks for. The whole sentence serves as its options."""
    numbers = spanish.options.NUMBERS
    telling = [w for w in theme_words(sentence) if not (w.isdecimal() or fold(w) in numbers)]
    told = (word for word in telling if fold(word) not in spanish.jokes.FILLER)
    if find_kind(next(told, "")) == JOKE:  # as in "cuéntame un buen chiste"
        return JOKE
    return find_kind(telling[0]) if telling else None


def stem(adjective: str) -> str:
    """Mark off the ending of gender and number, so that every form of an adjective is equal."""
    return re.sub(r"[aeo]s?$", "*", fold(adjective))
