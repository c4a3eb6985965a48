"""Fits a taste to votes: a linear model in which most features have no effect at all.

A few hundred noisy votes cannot settle thousands of features, so each feature is either in or
out (a spike-and-slab prior, fitted by mean-field updates). Each group learns how many of its
features are in. "Some topics matter, and no word does" is then found with nothing to tune, and
random votes give next to no taste.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from model.plan import idea_cue
from model.taste import Taste, text_features
from model.vocabulary import Vocabulary
from training.retraining.ratings import Rating

LEAST_SUPPORT = 3
"""The weight of votes that a feature needs, and that must also lack it."""
SWEEPS = 20
# What a feature that matters is expected to do to approval, until its group shows otherwise.
_TYPICAL_EFFECT = 0.3
_SMALLEST_EFFECT = 0.002
# Even unanimous voters are not taken to be infallible.
_LEAST_NOISE = 0.05

Features = Sequence[str]


def rated_features(ratings: Sequence[Rating], vocabulary: Vocabulary) -> list[list[str]]:
    topics = {(idea.kind, idea.cue): idea.topic for idea in vocabulary.ideas}
    features = []
    for rating in ratings:
        fields = rating.example.fields
        idea = fields.get("kind", ""), idea_cue(fields)
        features.append(text_features(rating.example, topics.get(idea, "")))
    return features


def fit_taste(ratings: Sequence[Rating], features: Sequence[Features]) -> Taste:
    residuals = _Residuals(ratings)
    groups = _grouped(features, residuals.weights)
    for _ in range(SWEEPS):
        for group in groups:
            group.update(residuals)
    terms = (term for group in groups for term in group.terms)
    return Taste(
        weights={t.name: round(t.effect, 3) for t in terms if abs(t.effect) >= _SMALLEST_EFFECT}
    )


@dataclass
class _Term:
    name: str
    rows: NDArray[np.intp]
    support: float
    spread: float
    """The feature's weighted sum of squares about its mean."""
    effect: float = 0


class _Residuals:
    """What the terms leave unexplained of each vote."""

    def __init__(self, ratings: Sequence[Rating]) -> None:
        self.weights = np.array([rating.weight for rating in ratings])
        self._total = float(self.weights.sum())
        self._values = np.array([rating.liked for rating in ratings], float)
        self._mean = float(self.weights @ self._values) / self._total

    def variance(self) -> float:
        squares = float(self.weights @ (self._values - self._mean) ** 2)
        return max(squares / self._total, _LEAST_NOISE)

    def evidence(self, term: _Term) -> float:
        """The feature's covariance with what the other terms leave."""
        own = float(self.weights[term.rows] @ self._values[term.rows])
        return own - term.support * self._mean + term.spread * term.effect

    def assign(self, term: _Term, effect: float) -> None:
        self._values[term.rows] -= effect - term.effect
        self._mean -= (effect - term.effect) * term.support / self._total
        term.effect = effect


class _Group:
    def __init__(self, terms: list[_Term], size: int) -> None:
        """`size` also counts the features that are too rare to be terms."""
        self.terms = terms
        self._size = size
        self._odds_in = 1 / size
        self._effect_variance = _TYPICAL_EFFECT**2

    def update(self, residuals: _Residuals) -> None:
        noise, count_in, squares = residuals.variance(), 0.0, 0.0
        for term in self.terms:
            variance = 1 / (term.spread / noise + 1 / self._effect_variance)
            effect = variance * residuals.evidence(term) / noise
            odds = self._odds_in * math.sqrt(variance / self._effect_variance)
            is_in = odds / (odds + math.exp(-(effect**2) / variance / 2))
            residuals.assign(term, is_in * effect)
            count_in += is_in
            squares += is_in * (effect**2 + variance)
        self._odds_in = (count_in + 0.1) / (self._size - count_in + 1)
        self._effect_variance = (squares + 2 * _TYPICAL_EFFECT**2) / (count_in + 2)


def _grouped(features: Sequence[Features], weights: NDArray[np.float64]) -> list[_Group]:
    """The smallest groups first, so that a tone gets the credit before the words that it brings."""
    holders: dict[str, list[int]] = defaultdict(list)
    for row, names in enumerate(features):
        for name in names:
            holders[name].append(row)
    total = float(weights.sum())
    groups: dict[str, list[_Term]] = defaultdict(list)
    for name, rows in holders.items():
        support = float(weights[rows].sum())
        if LEAST_SUPPORT <= support <= total - LEAST_SUPPORT:
            term = _Term(name, np.array(rows), support, support * (1 - support / total))
            groups[name.partition(":")[0]].append(term)
    sizes = Counter(name.partition(":")[0] for name in holders)
    return [_Group(groups[name], sizes[name]) for name in sorted(groups, key=sizes.__getitem__)]
