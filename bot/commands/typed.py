"""Sorting typed words, such as `3 SINIESTRA de dragon`, into named options."""

import re
from collections.abc import Collection, Iterator, Sequence

from rapidfuzz.distance import OSA

from bot import spanish
from bot.commands.guessing import unknown_option
from bot.commands.words import find_level, find_tone, split_words, stem
from bot.errors import RefusalError
from bot.menu.lines import Level
from model.orders import Creativity, Tone
from model.words import fold

_NAMES = [
    spanish.options.THEME,
    spanish.options.TONE,
    spanish.options.COUNT,
    spanish.options.CREATIVITY,
    spanish.options.PREFIX,
    spanish.options.SECRET,
    spanish.options.LEVEL,
]
_ANY_NAME = "|".join(_NAMES)
_ANY_CREATIVITY = "|".join(Creativity)

# Keyboards pair these in every way, so any mark of a family closes any other. A single quote
# inside a word is an apostrophe.
_DOUBLE = '["“”„«»]'
_SINGLE = "['\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}]"
_QUOTED = rf"{_DOUBLE}(?P<double>.*?){_DOUBLE}|(?<!\w){_SINGLE}(?P<single>.*?){_SINGLE}(?!\w)"
_OPEN_QUOTE = rf"{_DOUBLE}|(?<!\w){_SINGLE}"

# Tried in this order at each position. An unquoted opening runs up to the next named option.
_PHRASE = re.compile(
    rf"\b{spanish.options.PREFIX} ?[:=] ?(?! |{_OPEN_QUOTE})"
    rf"(?P<opening>.*?)(?=\b(?:{_ANY_NAME}) ?[:=]|$)"
    rf"|(?:\b(?P<name>\w+) ?[:=] ?)?(?:{_QUOTED})"
    rf"|\b(?P<word_name>\w+) ?[:=] ?(?P<word>(?!\w+ ?[:=])[^\s,;]*)"
    rf"|\b(?:{spanish.options.CREATIVITY} (?P<degree_after>{_ANY_CREATIVITY})"
    rf"|(?P<degree_before>{_ANY_CREATIVITY}) {spanish.options.CREATIVITY})\b"
    rf"|\b(?P<creative>{'|'.join(spanish.options.CREATIVITY_PHRASES)})\b(?![-'])",
    re.IGNORECASE,
)


def read_typed(text: str, names: Sequence[str], ignored: Collection[str]) -> list[tuple[str, str]]:
    """The name and value of each option in a line, skipping the `ignored` words."""
    text = " ".join(text.removeprefix(":").split())
    given: list[tuple[str, str]] = []
    position = 0
    for phrase in _PHRASE.finditer(text):
        given += _read_loose_words(text[position : phrase.start()], names, ignored)
        given.append(_read_phrase(phrase, names))
        position = phrase.end()
    given += _read_loose_words(text[position:], names, ignored)
    for name, _ in given:
        if name not in names:
            raise unknown_option(name, sorted(names))
    return given


def _read_phrase(phrase: re.Match[str], names: Sequence[str]) -> tuple[str, str]:
    if degree := phrase["degree_after"] or phrase["degree_before"]:
        return spanish.options.CREATIVITY, degree
    for pattern, degree in spanish.options.CREATIVITY_PHRASES.items():
        if re.fullmatch(pattern, phrase["creative"] or "", re.IGNORECASE):
            return spanish.options.CREATIVITY, degree
    is_opening = spanish.options.PREFIX in names or phrase["opening"] is not None
    unnamed = spanish.options.PREFIX if is_opening else spanish.options.THEME
    name = fold(phrase["name"] or phrase["word_name"] or unnamed)
    value = (phrase["opening"] or phrase["double"] or phrase["single"] or phrase["word"]) or ""
    _check_quotes_closed(phrase["word"] or "")
    if name in names and not value.strip():
        raise RefusalError(spanish.options.MISSING_VALUE.format(option=name))
    return name, value.strip()


def _read_loose_words(
    text: str, known: Sequence[str], ignored: Collection[str]
) -> Iterator[tuple[str, str]]:
    _check_quotes_closed(text)
    words = split_words(text)
    names = [_name_option(word, known, ignored) for word in words]
    for word, name, next_name in zip(words, names, [*names[1:], None], strict=False):
        # `tres siniestras` asks for three, but `siete mares` is a theme.
        if fold(word) in spanish.options.NUMBERS and next_name != spanish.options.THEME:
            yield spanish.options.COUNT, word
        elif name == spanish.options.SECRET:
            yield name, spanish.options.YES
        elif name == spanish.options.COUNT:
            yield name, word.lstrip("xX")
        elif name:
            yield name, word


def _name_option(word: str, known: Sequence[str], ignored: Collection[str]) -> str | None:
    if stem(word) in map(stem, spanish.options.SECRET_WORDS):
        return spanish.options.SECRET
    if fold(word) in {*spanish.options.FILLER, *known, *ignored} - {spanish.options.PREFIX}:
        return None
    if re.fullmatch(r"[-+xX]?\d+", word):
        return spanish.options.COUNT
    has_tone = spanish.options.TONE in known
    if has_tone and find_tone(word):
        return spanish.options.TONE
    has_level = spanish.options.LEVEL in known
    if has_level and find_level(word):
        return spanish.options.LEVEL
    keywords = (*(Tone if has_tone else ()), *(Level if has_level else ()))
    _check_is_no_slip(word, (spanish.options.SECRET, *keywords))
    return spanish.options.THEME


def _check_is_no_slip(word: str, keywords: Sequence[str]) -> None:
    """Taken for a theme, `secrteo` would post in public what was meant to be secret."""
    typed = stem(word)
    if typed in map(stem, spanish.options.LOOKALIKES):
        return
    for keyword in keywords:
        slips = min(OSA.distance(typed, stem(keyword)), OSA.distance(fold(word), fold(keyword)))
        if slips == 1 and typed[0] == keyword[0]:
            raise RefusalError(spanish.options.MISTYPED.format(guess=keyword, value=word))


def _check_quotes_closed(text: str) -> None:
    if re.search(_OPEN_QUOTE, text):
        raise RefusalError(spanish.options.UNCLOSED_QUOTE)
