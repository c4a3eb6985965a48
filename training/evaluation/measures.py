"""The automatic measures: how much a system copies, repeats itself and keeps to a theme."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from model.copy_index import CopyIndex
from model.words import fold, sentences, words
from training.evaluation.systems import Sample

# A written closing with another noun in it keeps about two fifths of its runs of words.
NEAR_OVERLAP = 1 / 3
_INFLECTION = re.compile(r"(?<=\w{3})(?:[aeo]s?|s)$")


def measure(samples: Sequence[Sample], index: CopyIndex) -> dict[str, float]:
    """Shares from 0 to 1."""
    answered = [sample for sample in samples if sample.text]
    shares = {"answered": len(answered) / len(samples)}
    if themed := [sample for sample in samples if sample.themes]:
        shares["on theme"] = fmean(map(is_on_theme, themed))
    if not answered:
        return shares
    split = [sentences(sample.text) for sample in answered]
    closings = [parts[-1] for parts in split]
    return shares | {
        "copied": fmean(index.is_copied(sample.text) for sample in answered),
        "inherited sentences": fmean(index.is_inherited(part) for parts in split for part in parts),
        "inherited closings": fmean(map(index.is_inherited, closings)),
        "closings near a written one": fmean(
            index.overlap(closing) > NEAR_OVERLAP for closing in closings
        ),
        "distinct names": len({sample.name for sample in answered}) / len(answered),
        "distinct endings": len(set(closings)) / len(answered),
        "commonest first opening": _commonest_opening(parts[0] for parts in split),
        "commonest last opening": _commonest_opening(closings),
    }


def is_on_theme(sample: Sample) -> bool:
    """Whether every theme is in the name or text, in some gender and number."""
    present = set(map(_stem, words(f"{sample.name} {sample.text}")))
    return all(_stem(theme) in present for theme in sample.themes)


def _stem(word: str) -> str:
    # The last step makes "luz" and "luces" meet, and "ciprés" and "cipreses".
    stem = _INFLECTION.sub("", _INFLECTION.sub("", fold(word)))
    return stem.replace("z", "c")


def _commonest_opening(parts: Iterable[str]) -> float:
    openings = Counter(tuple(words(part)[:2]) for part in parts)
    return max(openings.values()) / openings.total()
