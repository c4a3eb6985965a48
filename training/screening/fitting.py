"""Fits the classifier."""

from collections import Counter
from collections.abc import Callable

import torch

from model.screening.classifier import BIAS, Classifier
from model.screening.features import features
from model.screening.passages import passages
from model.screening.tokens import plain_words, tokenize
from model.words import FUNCTION_WORDS, fold
from training.critic_fitting import fit_logistic
from training.errors import TrainingError
from training.screening.cases import Case, Cases

# Chosen by cross-validation on the training templates. Wording is held back harder than stance,
# which carries over better to sentences of a new shape.
_WORDING_PENALTY, _STANCE_PENALTY = 1.5, 0.25
_MIN_TEMPLATES = 2


def fit(cases: Cases) -> Classifier:
    words = _ordinary_words(cases)
    harmless = [Case(text=text, hateful=False, template=text) for text in cases.fantasy]
    rows = _rows([*cases.labelled, *harmless], words.__contains__)
    if len({hateful for _, hateful, _ in rows}) < 2:
        raise TrainingError("Training needs both hateful and harmless texts that name a group")
    uses = {(name, template) for template, _, found in rows for name in found}
    counts = Counter(name for name, _ in uses)
    names = sorted(name for name, count in counts.items() if count >= _MIN_TEMPLATES)
    columns = {name: at for at, name in enumerate(names)}
    matrix = torch.zeros(len(rows), len(names))
    for row, (_, _, found) in zip(matrix, rows, strict=True):
        row[[columns[name] for name in found if name in columns]] = 1
    sizes = Counter(template for template, _, _ in rows)
    # The fit standardises its columns, which would let a rare feature grow almost for free.
    penalties = torch.tensor([_penalty(name) for name in names]) / (matrix.std(0) + 1e-3).square()
    head = fit_logistic(
        matrix,
        targets=torch.tensor([float(hateful) for _, hateful, _ in rows]),
        weights=torch.tensor([1 / sizes[template] for template, _, _ in rows]),
        penalties=penalties,
    )
    weights = dict(zip(names, head["weight"].tolist(), strict=True))
    return Classifier.of(weights | {BIAS: head["bias"].item()}, words)


def _penalty(name: str) -> float:
    return _WORDING_PENALTY if name.startswith("word") else _STANCE_PENALTY


def _ordinary_words(cases: Cases) -> set[str]:
    texts = [*cases.fantasy, *(case.text for case in cases.labelled if not case.hateful)]
    words = {word for text in texts for word in plain_words(text) if len(word) > 1}
    return words.union(map(fold, FUNCTION_WORDS))


def _rows(
    cases: list[Case], is_ordinary: Callable[[str], bool]
) -> list[tuple[str, bool, frozenset[str]]]:
    """The template, label and features of each distinct passage."""
    rows = (
        (case.template, case.hateful, frozenset(features(passage)))
        for case in cases
        for passage in passages(case.text, tokenize(case.text), is_ordinary)
    )
    return list(dict.fromkeys(rows))
