"""Judges tastes by votes that they were not fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from model.fingerprints import fingerprints
from model.taste import SHARPNESS, Taste
from training.retraining.ratings import Rating
from training.retraining.taste_fitting import Features, fit_taste

FOLDS = 5
# In standard errors: chance alone goes this far one time in a hundred.
_REAL = 2.33
_SMALLEST_GAIN = 0.01

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Contest:
    """The approval of the texts that each of two tastes favours."""

    old: float
    new: float
    is_gain: bool
    """Neither chance nor any one voter explains it."""
    is_loss: bool


def favour(taste: Taste, features: Sequence[Features]) -> Numbers:
    """From 0 to 1, how much a taste prefers each text to the rest."""
    scores = np.array([taste.of(each) for each in features], float)
    favours: Numbers = 1 / (1 + np.exp(SHARPNESS * (scores.mean() - scores)))
    return favours


def held_out_favour(ratings: Sequence[Rating], features: Sequence[Features]) -> Numbers:
    """For each rating, the favour of a taste fitted with no vote on that text."""
    folds = fingerprints(rating.example.text for rating in ratings) % FOLDS
    favours = np.full(len(ratings), 0.5)
    for fold in range(FOLDS):
        held = folds == fold
        if held.any() and not held.all():
            taste = fit_taste(list(compress(ratings, ~held)), list(compress(features, ~held)))
            favours[held] = favour(taste, list(compress(features, held)))
    return favours


def contest(ratings: Sequence[Rating], old: Numbers, new: Numbers) -> Contest:
    weights = np.array([rating.weight for rating in ratings])
    liked = np.array([rating.liked for rating in ratings])
    approvals, influences = [], []
    for favours in old, new:
        shares = weights * favours / (weights @ favours)
        approvals.append(float(shares @ liked))
        influences.append(shares * (liked - weights @ liked / weights.sum()))
    gains = influences[1] - influences[0]
    voters = np.array([rating.voter for rating in ratings])
    # Votes on one text tend to agree, so together they count as one piece of evidence.
    _, texts = np.unique(fingerprints(r.example.text for r in ratings), return_inverse=True)

    def is_real(gains: Numbers) -> bool:
        others = np.where(voters == np.bincount(voters, gains).argmax(), 0, gains)
        error = float(np.linalg.norm(np.bincount(texts, others)))
        return bool(min(others.sum(), gains.sum()) > max(_REAL * error, _SMALLEST_GAIN))

    return Contest(approvals[0], approvals[1], is_real(gains), is_real(-gains))
