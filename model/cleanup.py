"""Restores the capitals and spacing that the model, which writes in lower case, leaves out."""

import re
from collections.abc import Iterable

from model.words import PARTICLES, WORD

MIN_WORDS = 20
MAX_WORDS = 50

_SPACE_BEFORE_CLOSER = re.compile(r" (?=[,.;:!?»)])")
_SPACE_AFTER_OPENER = re.compile(r"(?<=[¡¿«(]) ")
_MISSING_SPACE = re.compile(r"(?<=[,.;:!?])(?=[^\W\d_]|[¡¿«])")
_SENTENCE_START = re.compile(r"(?:^|[.!?]»? |: «)[¡¿«]*\w")


def tidy_text(raw: str, prefix: str = "", proper_names: Iterable[str] = ()) -> str:
    """Tidy what the model wrote after `prefix`, which stays as the player typed it."""
    text = _space(prefix + _respell(raw, proper_names))
    return _SENTENCE_START.sub(lambda match: match[0].upper(), text)


def tidy_name(raw: str, proper_names: Iterable[str] = ()) -> str:
    """Title case as on a Spanish menu: "Sidra del Gallo Indeciso"."""
    name = WORD.sub(_title_word, _space(raw))
    return _respell(name, (word for word in proper_names if not word.isupper()))


def _title_word(match: re.Match[str]) -> str:
    is_first = not any(map(str.isalnum, match.string[: match.start()]))
    return match[0] if match[0] in PARTICLES and not is_first else match[0].capitalize()


def _space(text: str) -> str:
    text = _MISSING_SPACE.sub(" ", " ".join(text.split()))
    return _SPACE_AFTER_OPENER.sub("", _SPACE_BEFORE_CLOSER.sub("", text))


def _respell(text: str, proper_names: Iterable[str]) -> str:
    spellings = {name.lower(): name for name in proper_names if name[0].isupper()}
    return WORD.sub(lambda match: spellings.get(match[0].lower(), match[0]), text)
