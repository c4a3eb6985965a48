"""The examples that the generator is fine-tuned on."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import compress, islice
from random import Random

from model.job import GOOD_SCORE
from model.plan import Example
from model.taste import Taste
from model.writer import Writer
from training.examples import composed, whole_example
from training.retraining.ratings import Rating
from training.retraining.syllabus import Syllabus

MOST_RATED = 300
EXAMPLES_PER_NEW_IDEA = 40
REPEATS_OF_NEW_TEXT = 2
LEAST_REVISION = 1500
# About as in the default recipe, so that neither skill fades.
_INVENTING_SHARE, _WHOLE_TEXT_SHARE = 0.11, 0.04


def new_examples(syllabus: Syllabus, rng: Random) -> list[Example]:
    new = syllabus.new
    count = EXAMPLES_PER_NEW_IDEA * len(new.ideas)
    whole = [whole_example(syllabus.whole, text) for text in new.texts]
    return [*islice(composed(new, 0, rng), count), *whole * REPEATS_OF_NEW_TEXT]


def rated_examples(
    ratings: Sequence[Rating], judge: Writer, rng: Random
) -> tuple[list[Example], list[Example]]:
    """The most liked and the most disliked. The critic has a veto: no vote teaches bad Spanish."""
    balances: dict[str, float] = defaultdict(float)
    examples = {}
    for rating in ratings:
        if rating.example.fields.get("kind") in judge.manifest.kinds:
            balances[rating.example.text] += rating.weight if rating.liked else -rating.weight
            examples[rating.example.text] = rating.example

    def clearest(sign: int) -> list[Example]:
        # A vote that weighs a tenth gets its text in one time in ten.
        backed = [text for text in balances if rng.random() < sign * balances[text]]
        backed.sort(key=lambda text: -sign * balances[text])
        return [examples[text] for text in backed[:MOST_RATED]]

    liked = clearest(1)
    is_good = (score >= GOOD_SCORE for score in judge.appraise(liked))
    return list(compress(liked, is_good)), clearest(-1)


def revision(syllabus: Syllabus, taste: Taste, new_count: int, rng: Random) -> list[Example]:
    """Fresh examples of what the model knows, so that it forgets nothing, in the liked wording."""
    known = syllabus.known
    # New ideas crowd out old ones, so then every old one comes round at least once.
    count = LEAST_REVISION + (max(len(known.ideas), new_count) if syllabus.new.ideas else 0)
    texts = rng.sample(known.texts, min(round(count * _WHOLE_TEXT_SHARE), len(known.texts)))
    draw = partial(next, composed(known, _INVENTING_SHARE, rng))
    return [
        *(whole_example(syllabus.whole, text) for text in texts),
        *(taste.choose_wording(draw, rng) for _ in range(count - len(texts))),
    ]
