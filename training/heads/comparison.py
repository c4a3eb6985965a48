"""How often each judge is right on held-out questions, how surely, and at what cost."""

import time
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from training.heads.task import Judge, Question

_RESAMPLES = 2000


def compare(
    judges: Mapping[str, Judge], questions: Sequence[Question]
) -> dict[str, dict[str, str]]:
    """A row for each judge. Its lead is over the last one, on the same resamples."""
    tried = {name: _try(judge, questions) for name, judge in judges.items()}
    *_, (reference, _) = tried.values()
    return {
        name: {
            "balanced accuracy, %": _with_interval(accuracies),
            "lead, points": ""
            if accuracies is reference
            else _with_interval(accuracies - reference),
            "ms an item": f"{seconds * 1000:.2f}",
        }
        for name, (accuracies, seconds) in tried.items()
    }


def balanced_accuracies(
    questions: Sequence[Question], answers: Sequence[int]
) -> NDArray[np.float64]:
    """On the questions as they are, and then on each resample of their whole groups."""
    names, groups = np.unique([question.group for question in questions], return_inverse=True)
    truth, size = np.array([question.answer for question in questions]), len(names)
    drawn = np.random.default_rng(0).multinomial(size, [1 / size] * size, _RESAMPLES)
    weights = np.vstack([np.ones(size), drawn])[:, groups]
    classes = truth[:, None] == np.unique(truth)
    asked, right = weights @ classes, weights @ (classes & (truth == answers)[:, None])
    has_every_class = asked.all(1)
    return np.asarray((right[has_every_class] / asked[has_every_class]).mean(1))


def _try(judge: Judge, questions: Sequence[Question]) -> tuple[NDArray[np.float64], float]:
    """With the CPU seconds that a question takes."""
    judge(*questions[0].texts)  # what is loaded or compiled on first use is not timed
    started = time.process_time()
    answers = [judge(*question.texts) for question in questions]
    seconds = time.process_time() - started
    return balanced_accuracies(questions, answers), seconds / len(questions)


def _with_interval(shares: NDArray[np.float64]) -> str:
    low, high = np.percentile(shares[1:], (2.5, 97.5)) * 100
    return f"{shares[0] * 100:.1f} ({low:.1f} to {high:.1f})"
