"""The simple baseline: naive Bayes on a text's words."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from math import log
from typing import Generic, TypeVar

from model.words import words

Label = TypeVar("Label", bound=Hashable)


class NaiveBayes(Generic[Label]):
    """With add-one smoothing, and every label as likely as any other."""

    def __init__(self, labelled: Iterable[tuple[str, Label]]) -> None:
        self._counts: dict[Label, Counter[str]] = defaultdict(Counter)
        for text, label in labelled:
            self._counts[label].update(set(words(text)))
        self._known = {word for counts in self._counts.values() for word in counts}
        self._totals = {
            label: counts.total() + len(self._known) for label, counts in self._counts.items()
        }

    def log_likelihood(self, text: str, label: Label) -> float:
        counts, total = self._counts[label], self._totals[label]
        return sum(log((counts[word] + 1) / total) for word in self._known & set(words(text)))

    def likeliest(self, text: str) -> Label:
        return max(self._counts, key=lambda label: self.log_likelihood(text, label))
