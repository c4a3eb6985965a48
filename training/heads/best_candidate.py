"""Multiple choice: which of two texts for one request is table-ready?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from model.plan import NAME, Example
from model.writer import Writer
from training.corpus import GradedSample
from training.evaluation.sheets import Graded
from training.heads.naive_bayes import NaiveBayes
from training.heads.task import Question, Task, multiple_choice

_TABLE_READY = 2
_RIVALS = 2


def best_candidate(
    bundle: Path, grades: Sequence[GradedSample], sheet: Sequence[Graded], rng: Random
) -> Task:
    """Learns from the critic's own grades, and is tested on a sheet that the critic never saw."""
    seen = {sample.text for sample in grades}
    unseen = [
        GradedSample(plan=sample.plan, name=sample.name, text=sample.text, grade=grade)
        for sample, grade, _ in sheet
        if sample.plan and sample.text not in seen
    ]
    writer = Writer(bundle, "cpu")
    examples = {_shown(each): Example(each.plan, each.text, each.name) for each in unseen}
    bayes = NaiveBayes((_shown(each), each.grade >= _TABLE_READY) for each in grades)

    def by_words(_: str, *texts: str) -> int:
        return _best(
            [bayes.log_likelihood(t, True) - bayes.log_likelihood(t, False) for t in texts]
        )

    def by_critic(_: str, *texts: str) -> int:
        return _best(writer.appraise([examples[text] for text in texts]))

    training, held_out = (list(_questions(side, rng)) for side in (grades, unseen))
    return Task(multiple_choice, training, held_out, baseline=by_words, today=by_critic)


def _questions(samples: Sequence[GradedSample], rng: Random) -> Iterator[Question]:
    """Each faulty text against sound ones of its kind and tone, as often first as second."""
    sound = defaultdict(list)
    for sample in samples:
        if sample.grade >= _TABLE_READY:
            sound[_request(sample)].append(_shown(sample))
    for sample in samples:
        request, faulty = _request(sample), _shown(sample)
        if sample.grade < _TABLE_READY and len(sound[request]) >= _RIVALS:
            first, second = rng.sample(sound[request], _RIVALS)
            yield Question((request, first, faulty), 0, faulty)
            yield Question((request, faulty, second), 1, faulty)


def _request(sample: GradedSample) -> str:
    return f"{sample.plan['kind']} {sample.plan['tone']}"


def _shown(sample: GradedSample) -> str:
    return f"{sample.text}{NAME} {sample.name}"


def _best(scores: list[float]) -> int:
    return scores.index(max(scores))
