"""Entailment: does this text answer that request, of a kind, a tone and a theme?"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from model.fingerprints import fingerprint
from model.plan import idea_cue
from model.vocabulary import ROLES, Vocabulary
from model.words import words
from training.corpus import GradedSample
from training.heads.naive_bayes import NaiveBayes
from training.heads.task import Question, Task, entailment

_HELD_OUT_ONE_IN = 4
_THEME_FIELDS = ("ingrediente", "quien", "donde", *ROLES)


class _Answered(NamedTuple):
    text: str
    idea: str
    request: tuple[str, str, str]


def answers_request(vocabulary: Vocabulary, samples: Sequence[GradedSample], rng: Random) -> Task:
    """A text's request is read from the plan that it was written to."""
    answered = list(_with_requests(samples, {noun.singular for noun in vocabulary.nouns}, rng))
    seen = [each for each in answered if fingerprint(each.idea) % _HELD_OUT_ONE_IN]
    unseen = [each for each in answered if not fingerprint(each.idea) % _HELD_OUT_ONE_IN]
    kinds, tones = (NaiveBayes((each.text, each.request[at]) for each in seen) for at in (0, 1))

    def is_on_theme(text: str, request: str) -> bool:
        return vocabulary.look_up(request.split()[2:]).are_all_in(text)

    def by_words(text: str, request: str) -> bool:
        heard = [kinds.likeliest(text), tones.likeliest(text)]
        return request.split()[:2] == heard and is_on_theme(text, request)

    training, held_out = (list(_questions(side, rng)) for side in (seen, unseen))
    return Task(entailment, training, held_out, baseline=by_words, today=is_on_theme)


def _with_requests(
    samples: Sequence[GradedSample], nouns: set[str], rng: Random
) -> Iterator[_Answered]:
    for sample in samples:
        plan = sample.plan
        planned = words(" ".join(plan.get(field, "") for field in _THEME_FIELDS))
        themes = sorted(nouns.intersection(planned, words(sample.text)))
        if themes and "idea" in plan:
            request = plan["kind"], plan["tone"], rng.choice(themes)
            yield _Answered(sample.text, idea_cue(plan), request)


def _questions(answered: Sequence[_Answered], rng: Random) -> Iterator[Question]:
    """Each text with its own request, and with one whose kind, tone or theme is another text's."""
    for number, (text, idea, request) in enumerate(answered):
        part, wrong = number % len(request), list(request)
        fitting = {request[part], *words(text)}
        others = [each.request[part] for each in answered if each.request[part] not in fitting]
        if others:
            wrong[part] = rng.choice(others)
            yield Question((text, " ".join(request)), True, idea)
            yield Question((text, " ".join(wrong)), False, idea)
