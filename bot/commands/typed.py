"""Sorting typed words, such as `3 SINIESTRA de dragon`, into named options."""

import re
from collections.abc import Collection, Iterator

from bot import spanish
from bot.commands.words import find_tone, fold, split_words
from bot.errors import RefusalError
from model.orders import Creativity

_NAMES = [
    spanish.options.THEME,
    spanish.options.TONE,
    spanish.options.COUNT,
    spanish.options.CREATIVITY,
    spanish.options.PREFIX,
]
_ANY_NAME = "|".join(_NAMES)
_LEVELS = "|".join(Creativity)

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
    rf"|\b(?:{spanish.options.CREATIVITY} (?P<level_after>{_LEVELS})"
    rf"|(?P<level_before>{_LEVELS}) {spanish.options.CREATIVITY})\b"
    rf"|\b(?P<creative>{'|'.join(spanish.options.CREATIVITY_PHRASES)})\b(?![-'])",
    re.IGNORECASE,
)


def read_typed(text: str, ignored: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield the name and value of each option in a line, skipping the `ignored` words."""
    text = " ".join(text.split())
    position = 0
    for phrase in _PHRASE.finditer(text):
        yield from _read_loose_words(text[position : phrase.start()], ignored)
        yield _read_phrase(phrase)
        position = phrase.end()
    yield from _read_loose_words(text[position:], ignored)


def _read_phrase(phrase: re.Match[str]) -> tuple[str, str]:
    if level := phrase["level_after"] or phrase["level_before"]:
        return spanish.options.CREATIVITY, level
    for pattern, level in spanish.options.CREATIVITY_PHRASES.items():
        if re.fullmatch(pattern, phrase["creative"] or "", re.IGNORECASE):
            return spanish.options.CREATIVITY, level
    name = fold(phrase["name"] or phrase["word_name"] or spanish.options.PREFIX)
    if name not in _NAMES:
        options = spanish.series.all_of(sorted(_NAMES))
        raise RefusalError(spanish.options.UNKNOWN_OPTION.format(value=name, options=options))
    value = (phrase["opening"] or phrase["double"] or phrase["single"] or phrase["word"]) or ""
    _check_quotes_closed(phrase["word"] or "")
    if not value.strip():
        raise RefusalError(spanish.options.MISSING_VALUE.format(option=name))
    return name, value.strip()


def _read_loose_words(text: str, ignored: Collection[str]) -> Iterator[tuple[str, str]]:
    _check_quotes_closed(text)
    words = split_words(text)
    names = [_name_option(word, ignored) for word in words]
    for word, name, next_name in zip(words, names, [*names[1:], None], strict=False):
        # `tres siniestras` asks for three, but `siete mares` is a theme.
        if fold(word) in spanish.options.NUMBERS and next_name != spanish.options.THEME:
            yield spanish.options.COUNT, word
        elif name:
            yield name, word


def _name_option(word: str, ignored: Collection[str]) -> str | None:
    if fold(word) in {*spanish.options.FILLER, *_NAMES, *ignored} - {spanish.options.PREFIX}:
        return None
    if re.fullmatch(r"[-+]?\d+", word):
        return spanish.options.COUNT
    return spanish.options.TONE if find_tone(word) else spanish.options.THEME


def _check_quotes_closed(text: str) -> None:
    if re.search(_OPEN_QUOTE, text):
        raise RefusalError(spanish.options.UNCLOSED_QUOTE)
