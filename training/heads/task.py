"""A task, and the four forms in which a decoder reads one (Radford and others, 2018)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

Reading = tuple[str, ...]
"""Texts that the decoder reads as one sequence, with a delimiter between them."""
Options = list[list[Reading]]
"""Each possible answer scores the sum of its readings. "No" has none, and so scores zero."""
Judge = Callable[..., int]
"""From a question's texts to its answer."""


def classification(text: str) -> Options:
    return [[], [(text,)]]


def entailment(premise: str, hypothesis: str) -> Options:
    return [[], [(premise, hypothesis)]]


def similarity(one: str, other: str) -> Options:
    return [[], [(one, other), (other, one)]]


def multiple_choice(context: str, *answers: str) -> Options:
    return [[(context, answer)] for answer in answers]


class Question(NamedTuple):
    texts: tuple[str, ...]
    answer: int
    """The place of the right option: for yes or no, a truth value."""
    group: str
    """Questions of one group are too alike to count as independent."""


@dataclass(frozen=True)
class Task:
    form: Callable[..., Options]
    training: list[Question]
    held_out: list[Question]
    baseline: Judge
    today: Judge
    """What the bot uses for this job."""
    epochs: int = 1
