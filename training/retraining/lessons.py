"""The examples that the generator is fine-tuned on."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import islice
from random import Random

from model.job import GOOD_SCORE
from model.plan import Example
from model.taste import Taste
from model.writer import Writer
from training.examples import composed, whole_example
from training.retraining.ratings import Rating
from training.retraining.syllabus import Syllabus

MOST_LIKED = 500
EXAMPLES_PER_NEW_IDEA = 40
REPEATS_OF_NEW_TEXT = 2
LEAST_REVISION = 1500
REVISION_PER_NEW_EXAMPLE = 0.5
# About as in the default recipe, so that neither skill fades.
_INVENTING_SHARE, _WHOLE_TEXT_SHARE = 0.11, 0.04


def new_examples(syllabus: Syllabus, rng: Random) -> list[Example]:
    new = syllabus.new
    count = EXAMPLES_PER_NEW_IDEA * len(new.ideas)
    whole = [whole_example(syllabus.whole, text) for text in new.texts]
    return [*islice(composed(new, 0, rng), count), *whole * REPEATS_OF_NEW_TEXT]


def liked_examples(ratings: Sequence[Rating], judge: Writer, rng: Random) -> list[Example]:
    """The best liked texts, but none that the critic rejects: no vote can teach bad Spanish."""
    balances: dict[str, float] = defaultdict(float)
    examples = {}
    for rating in ratings:
        if rating.example.fields.get("kind") in judge.manifest.kinds:
            balances[rating.example.text] += rating.weight if rating.liked else -rating.weight
            examples[rating.example.text] = rating.example
    best_first = sorted(balances, key=balances.__getitem__, reverse=True)
    # A vote that weighs a tenth gets its text in one time in ten.
    backed = (examples[text] for text in best_first if rng.random() < balances[text])
    liked = list(islice(backed, MOST_LIKED))
    scores = judge.appraise(liked)
    return [example for example, score in zip(liked, scores, strict=True) if score >= GOOD_SCORE]


def revision(syllabus: Syllabus, taste: Taste, new_count: int, rng: Random) -> list[Example]:
    """Fresh examples of what the model knows, so that it forgets nothing, in the liked wording."""
    known = syllabus.known
    count = max(LEAST_REVISION, round(REVISION_PER_NEW_EXAMPLE * new_count))
    texts = rng.sample(known.texts, min(round(count * _WHOLE_TEXT_SHARE), len(known.texts)))
    draw = partial(next, composed(known, _INVENTING_SHARE, rng))
    return [
        *(whole_example(syllabus.whole, text) for text in texts),
        *(taste.choose_wording(draw, rng) for _ in range(count - len(texts))),
    ]
