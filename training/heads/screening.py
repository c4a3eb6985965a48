"""Classification: is this text hateful?"""

from pathlib import Path

from model.screening import Screen
from training.heads.naive_bayes import NaiveBayes
from training.heads.task import Question, Task, classification
from training.screening.cases import Cases


def screening(bundle: Path, training: Cases, held_out: Cases) -> Task:
    """Given the screen's own split, neither judge has learnt from a held-out template."""
    screen = Screen(bundle)
    bayes = NaiveBayes((case.text, case.hateful) for case in training.labelled)
    return Task(
        classification,
        _questions(training),
        _questions(held_out),
        baseline=bayes.likeliest,
        today=lambda text: screen.text(text).flagged,
        epochs=2,
    )


def _questions(cases: Cases) -> list[Question]:
    return [Question((case.text,), case.hateful, case.template) for case in cases.labelled]
