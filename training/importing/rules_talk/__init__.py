"""Removes dice and rules talk, Spanish and English, and mends the sentence around it."""

import re

from model.words import sentences
from training.importing.rules_talk.clauses import without_rules_clauses
from training.importing.rules_talk.jargon import RULE
from training.importing.rules_talk.rewording import reworded

_ASIDE = re.compile(r" ?(?:\([^()]*(?:\([^()]*\)[^()]*)*\)|\[[^][]*\]|—[^—.]+—)\.?")


def without_rules_talk(text: str) -> str:
    """A text that has none comes back unchanged; one that has nothing else, empty."""
    if not RULE.search(text):
        return text
    mended = (without_rules_clauses(s) for s in sentences(reworded(_ASIDE.sub(_aside, text))))
    return " ".join(sentence[0].upper() + sentence[1:] for sentence in mended if sentence)


def _aside(match: re.Match[str]) -> str:
    if not RULE.search(match[0]):
        return match[0]
    has_ended = match.string[: match.start()].endswith((".", "!", "?"))
    return "." if match[0].endswith((".", ".)")) and not has_ended else ""
