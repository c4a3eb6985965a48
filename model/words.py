"""Spanish words: how a text splits into them, and which carry meaning."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|(?<=[.!?]»)\s+")
_CONTRACTION = re.compile(r"\b(de|a) el\b", re.IGNORECASE)
_CONJUNCTION = re.compile(r"\by(?= h?i(?![aeou]))|\bo(?= h?o)")

# Articles, prepositions and conjunctions: lower case in a title.
PARTICLES = frozenset(
    """a al ante bajo con contra de del desde e el en entre hacia hasta la las lo los ni o para por
    que se sin sobre tras u un una unas uno unos y le les me mi te tu su sus""".split()  # noqa: SIM905
)
FUNCTION_WORDS = PARTICLES | frozenset(
    """algo alguien antes aquí así aunque cada casi como cómo cual cuando cuanto cuál cuándo
    después donde dos durante dónde ella ellas ellos era es esa ese eso esta estas este esto estos
    está están fue ha hace han hay mientras misma mismo muy más nada nadie no nunca otra otras otro
    otros pero poco porque pues quien quienes quién qué ser si siempre solo son sí también tan
    tanto tiene toda todas todavía todo todos tres tus vez ya él""".split()  # noqa: SIM905
)
NUMERALS = frozenset(
    """dos tres cuatro cinco seis siete ocho nueve diez once doce trece veinte cuarenta cien
    mil""".split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def sentences(text: str) -> list[str]:
    """Split one of our own texts, which have no abbreviations."""
    return _SENTENCE_BREAK.split(text.strip())


def ngrams(items: Sequence[str], size: int) -> Iterator[str]:
    return (" ".join(items[start : start + size]) for start in range(len(items) - size + 1))


def fold(text: str) -> str:
    """Drop case and accents, but keep ñ, which is a letter of its own."""
    decomposed = unicodedata.normalize("NFD", text.lower()).replace("n\u0303", "ñ")
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def join_up(text: str) -> str:
    """Apply the sound changes that arise where pieces meet: del, al, e and u."""
    text = _CONTRACTION.sub(r"\1l", " ".join(text.split()))
    return _CONJUNCTION.sub(lambda match: "e" if match[0] == "y" else "u", text)


def repeated_words(text: str) -> set[str]:
    """The content words that come back, apart from "gota a gota" and echoes within the closing."""
    *body, closing = sentences(text)
    earlier = words(" ".join(body))
    repeated = {word for at, word in enumerate(earlier) if word in earlier[at + 3 :]}
    return (repeated | set(earlier).intersection(words(closing))) - FUNCTION_WORDS
