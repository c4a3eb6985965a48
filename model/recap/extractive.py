"""Summarises by choosing sentences, so it says nothing that the notes do not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from model.recap.salience import Features, rate, read_weights, stems

# Where a sentence does not fit, a shorter one may stand in if it has this share of its rating.
_WORTH = 0.9
# One with this share of its words in a sentence already chosen adds nothing.
_REPETITION = 0.7


@dataclass(frozen=True)
class Extractor:
    admits: Callable[[str], bool] = lambda _: True
    """Asked only about sentences that would be chosen."""
    weights: Features = field(default_factory=read_weights)
    capacity: int = 12_000
    """In characters: the notes of one long session."""

    def measure(self, sentences: Sequence[str]) -> list[int]:
        return [len(sentence) + 1 for sentence in sentences]

    def summarize(self, sentences: Sequence[str], room: int) -> list[str]:
        ratings, sizes = rate(sentences, self.weights), self.measure(sentences)
        chosen: dict[int, set[str]] = {}
        floor = float("-inf")
        for at in sorted(range(len(sentences)), key=lambda at: -ratings[at]):
            if chosen and ratings[at] < floor:
                break
            if sizes[at] > room:
                floor = max(floor, _WORTH * ratings[at])
                continue
            content = stems(sentences[at])
            shared = max((len(content & earlier) for earlier in chosen.values()), default=-1)
            if shared < _REPETITION * len(content) and self.admits(sentences[at]):
                chosen[at] = content
                room -= sizes[at]
        return [sentences[at] for at in sorted(chosen)]
