"""Finds the text that a new one repeats, in a time that does not grow with their number."""

import heapq
from collections import defaultdict

from rapidfuzz import fuzz, process

from model.fingerprints import fingerprint
from model.words import fold, ngrams, words

# Out of 100, between two texts' sorted words. Unrelated descriptions score under 70.
NEAR = 85
# A text is filed under a few of its runs of three words. Near-duplicates share most runs, so
# they almost surely pick one in common; a run that many texts have tells nothing and fills up.
KEYS = 12
TEXTS_PER_KEY = 20


class SeenTexts:
    def __init__(self) -> None:
        self._places: dict[str, str] = {}
        self._by_key: dict[int, list[str]] = defaultdict(list)

    def add(self, text: str, place: str) -> str:
        """Remember a text and where it is, or else say which one it repeats."""
        found = words(fold(text))
        form = " ".join(sorted(found))
        if form in self._places:
            return f"duplicate of {self._places[form]}"
        keys = heapq.nsmallest(KEYS, set(map(fingerprint, ngrams(found, 3))))
        candidates = [other for key in keys for other in self._by_key[key]]
        if nearest := process.extractOne(form, candidates, scorer=fuzz.ratio, score_cutoff=NEAR):
            return f"near-duplicate of {self._places[nearest[0]]}"
        self._places[form] = place
        for key in keys:
            if len(self._by_key[key]) < TEXTS_PER_KEY:
                self._by_key[key].append(form)
        return ""
