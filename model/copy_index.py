"""Tells how much of a text stands in the written corpus, without holding the corpus."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from model.fingerprints import Fingerprints, count_absent, fingerprint_set, fingerprints
from model.words import ngrams, sentences, words

RUN = 5
MAX_OVERLAP = 0.6
GAP = "…"
"""Stands in a written text where a noun or a phrase is left open."""


@dataclass(frozen=True)
class CopyIndex:
    runs: Fingerprints
    """Every run of five words, once for each source that has it."""
    sources: NDArray[np.int32]
    sentences: Fingerprints

    @classmethod
    def build(cls, written: Sequence[Sequence[str]]) -> "CopyIndex":
        """Index sources, each given as all its wordings."""
        pairs = [
            (run, source)
            for source, wordings in enumerate(written)
            for run in {run for text in wordings for part in text.split(GAP) for run in _runs(part)}
        ]
        runs = fingerprints(run for run, _ in pairs)
        sources = np.array([source for _, source in pairs], np.int32)
        order = np.lexsort((sources, runs))
        whole = (part for wordings in written for text in wordings for part in sentences(text))
        keys = (_sentence_key(sentence) for sentence in whole if GAP not in sentence)
        return cls(runs[order], sources[order], fingerprint_set(keys))

    def overlap(self, text: str) -> float:
        """The largest share of the text's runs that any one source has."""
        wanted = fingerprints(_runs(text))
        spans = zip(
            self.runs.searchsorted(wanted), self.runs.searchsorted(wanted, "right"), strict=True
        )
        counts = Counter(
            source for start, end in spans for source in self.sources[start:end].tolist()
        )
        return max(counts.values(), default=0) / max(len(wanted), 1)

    def is_inherited(self, sentence: str) -> bool:
        return not count_absent([_sentence_key(sentence)], self.sentences)

    def is_copied(self, text: str) -> bool:
        return self.overlap(text) > MAX_OVERLAP or all(map(self.is_inherited, sentences(text)))


def _runs(text: str) -> Iterable[str]:
    return ngrams(words(text), RUN)


def _sentence_key(sentence: str) -> str:
    return " ".join(words(sentence))
