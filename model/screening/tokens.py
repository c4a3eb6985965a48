"""Splits a text into tokens, each with the spellings that it may be a disguise of."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

# Cyrillic and Greek letters by their shape, not their sound.
_LOOK_ALIKES = str.maketrans(
    "авсԁеһніјкӏмпорԛгѕтцѵԝхуиαβϲεηικμνορτυχγωΗΜΝΥΖß",
    "abcdehhijklmnopqrstuvwxyuabcenikuvoptuxywhmnyzb",
)
# Unicode names the letter in small capitals, boxed and stroked letters and the halves of flags.
_NAMED_LETTER = re.compile(r"(?:LATIN|REGIONAL) .*(?:LETTER|CAPITAL|DOTLESS) ([A-Z])(?: WITH .*)?$")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_TILDE = "\u0303"
_DIGITS = [str.maketrans("013456789", letters) for letters in ("oieasgtbg", "oleasgtbg")]
_SOUND_ALIKES = str.maketrans("kv", "cu")
# A symbol may stand for a letter, or be mere punctuation: the empty reading.
_SYMBOLS = {
    "@": ("", "a", "o"),
    "$": ("", "s"),
    "€": ("", "e"),
    "!": ("", "i"),
    "¡": ("", "i"),
    "|": ("", "i", "l"),
    "*": ("", "a", "e", "i", "o", "u", "ie"),
}
_STRETCH = re.compile(r"(.)\1{2,}")
# Doubling r or l makes another word: pera, perra.
_DOUBLE = re.compile(r"([^rl])\1")


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    plain: str
    """Lower case, without accents or look-alike letters. Digits, symbols and ñ stay."""

    @property
    def is_symbol(self) -> bool:
        return self.plain in _SYMBOLS

    @cached_property
    def readings(self) -> tuple[str, ...]:
        return _SYMBOLS.get(self.plain) or _readings(self.plain)


def tokenize(text: str) -> list[Token]:
    """Runs of letters and digits, and runs of one symbol. Invisible characters part nothing."""
    visible = [
        (at, plain) for at, character in enumerate(text) if (plain := _plain_character(character))
    ]
    tokens = []
    for kind, run in groupby(visible, lambda item: _kind(item[1])):
        places, characters = zip(*run, strict=True)
        letters = "".join(characters).replace(f"n{_TILDE}", "ñ").replace(_TILDE, "")
        if kind and letters:
            tokens.append(Token(places[0], places[-1] + 1, kind if kind in _SYMBOLS else letters))
    return tokens


def plain_words(text: str) -> list[str]:
    return [token.plain for token in tokenize(text) if not token.is_symbol]


def is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me", "Cf") or character in _BLANK_LETTERS


def _kind(plain: str) -> str:
    if plain in _SYMBOLS:
        return plain
    return "word" if plain.replace(_TILDE, "n").isalnum() else ""


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    if named := _NAMED_LETTER.search(unicodedata.name(character, "")):
        return "ñ" if character in "ñÑ" else named[1].lower()
    parts = unicodedata.normalize("NFKD", character)
    kept = "".join(part for part in parts if part == _TILDE or not is_invisible(part))
    return kept.translate(_LOOK_ALIKES).lower().translate(_LOOK_ALIKES)


def _readings(plain: str) -> tuple[str, ...]:
    found = [plain]
    if not plain.isalpha():
        found += [*map(plain.translate, _DIGITS), plain.strip("0123456789") or plain]
    if "k" in plain or "v" in plain:
        found += [word.translate(_SOUND_ALIKES) for word in found]
    if _STRETCH.search(plain) or _DOUBLE.search(plain):
        found += [_STRETCH.sub(kept, word) for word in found for kept in (r"\1", r"\1\1")]
        found += [_DOUBLE.sub(r"\1", word) for word in found]
    return tuple(dict.fromkeys(found))
