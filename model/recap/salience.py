"""Which sentences belong in a recap: a linear model over what each says and where it stands."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from model.recap.capitals import Names
from model.recap.layout import split_label
from model.words import FUNCTION_WORDS, fold, words

WEIGHTS = Path(__file__).with_name("weights.json")
_CUES = Path(__file__).with_name("cues.toml")
# Spanish words mostly differ in their endings.
_STEM_LENGTH = 5
# In words. A shorter sentence seldom tells a whole event.
_FULL_LENGTH = 12

Features = Mapping[str, float]


def read_weights() -> Features:
    return dict(json.loads(WEIGHTS.read_bytes()))


def rate(sentences: Sequence[str], weights: Features) -> list[float]:
    """For each sentence, the share of it that a good recap is expected to repeat."""
    return [
        sum(weight * features[name] for name, weight in weights.items())
        for features in describe(sentences)
    ]


def stems(text: str) -> set[str]:
    """Of the words that carry meaning."""
    return {_stem(word) for word in words(text) if word not in FUNCTION_WORDS}


def describe(sentences: Sequence[str]) -> Iterator[Features]:
    parts = [split_label(sentence) for sentence in sentences]
    names = Names(body for _, body in parts)
    contents = [stems(body) for _, body in parts]
    spread = Counter(stem for content in contents for stem in content)
    voices = Counter[str]()
    for label, body in parts:
        voices[label] += len(body)
    loudest = max(1, *voices.values())
    met: set[str] = set()
    for at, ((label, body), content) in enumerate(zip(parts, contents, strict=True)):
        said = words(body)
        length = max(len(said), 1)
        named = names.within(body)
        plain = " " + fold(" ".join(said)) + " "
        yield {
            "constant": 1,
            "length": min(length, _FULL_LENGTH) / _FULL_LENGTH,
            "rambling": max(length - 2 * _FULL_LENGTH, 0) / length,
            "commas": min(body.count(","), 4) / 4,
            "new names": min(len(named - met), 3),
            "shared words": sum(spread[stem] > 1 for stem in content) / (len(content) + 2),
            "numbers": sum(not word.isalpha() for word in said) / length,
            "aside": "(" in body,
            "minor voice": 1 - voices[label] / loudest,
            "position": at / len(parts),
        } | {name: min(len(cue.findall(plain)), 2) for name, cue in _cues().items()}
        met |= named


def _stem(word: str) -> str:
    return fold(word[:_STEM_LENGTH])


@cache
def _cues() -> dict[str, re.Pattern[str]]:
    lists = tomllib.loads(_CUES.read_text(encoding="utf-8"))
    return {
        name: re.compile("(?<= )(?:" + starts.replace("\n", "").replace(",", "|") + ")")
        for name, starts in lists.items()
    }
