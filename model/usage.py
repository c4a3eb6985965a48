"""Which words, and which short runs of words, the model met in training."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from model.fingerprints import Fingerprints, count_absent, fingerprint_set
from model.plan import NAME, Example
from model.words import PARTICLES, WORD, ngrams

RUN_SIZES = (1, 2, 3)
_TOKEN = re.compile(rf"{WORD.pattern}|\S")


@dataclass(frozen=True)
class Usage:
    runs: Fingerprints

    @classmethod
    def build(cls, examples: Iterable[Example]) -> "Usage":
        runs: set[str] = set()
        for example in examples:
            outline = _outline(example)
            for size in RUN_SIZES:
                runs.update(ngrams(outline, size))
        return cls(fingerprint_set(runs))

    def count_unseen(self, example: Example, size: int) -> int:
        return count_absent(ngrams(_outline(example), size), self.runs)


def _outline(example: Example) -> list[str]:
    """The example's words, with each that came from the plan replaced by its place there.

    The place includes the noun's determiner, so "esta sidra" vouches for "esta cerveza" and
    for nouns never seen, but not for "esta ron".
    """
    places: dict[str, str] = {}
    for slot, value in example.fields.items():
        if slot not in ("kind", "tone"):
            # Of an idea, only the noun that follows its cue.
            phrase = _TOKEN.findall((value.partition(":")[2] if slot == "idea" else value).lower())
            first = 0 if slot in ("rasgo", "nombre") else 1
            # The last word of the base is its family, which texts do not copy.
            for at in reversed(range(first, len(phrase) - (slot == "base"))):
                if phrase[at] not in PARTICLES:
                    places[phrase[at]] = f"<{slot}:{phrase[0]}:{at}>" if first else f"<{slot}>"
    text, name = (_TOKEN.findall(part.lower()) for part in (example.text, example.name))
    return [places.get(word, word) for word in (".", *text, NAME, *name, NAME)]
