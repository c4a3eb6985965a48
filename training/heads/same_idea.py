"""Similarity: do two closing sentences tell the same idea?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from model.words import FUNCTION_WORDS, sentences, words
from training.corpus import WholeText
from training.heads.task import Question, Task, similarity
from training.importing.duplicates import SeenTexts

_HELD_OUT_ONE_IN = 3
_PAIRS_A_TEXT = 2


def same_idea(texts: Sequence[WholeText], rng: Random) -> Task:
    """`texts` has each idea in several wordings."""
    ideas = list(dict.fromkeys(map(_idea, texts)))
    unseen = set(rng.sample(ideas, len(ideas) // _HELD_OUT_ONE_IN))
    training = list(_questions([text for text in texts if _idea(text) not in unseen], rng))
    held_out = list(_questions([text for text in texts if _idea(text) in unseen], rng))
    met = Counter((_shared_words(*question.texts), question.answer) for question in training)
    enough = max(
        range(10),
        key=lambda least: sum(n for (shared, same), n in met.items() if (shared >= least) == same),
    )
    return Task(
        similarity,
        training,
        held_out,
        baseline=lambda one, other: _shared_words(one, other) >= enough,
        today=_is_near_duplicate,
        epochs=2,
    )


def _questions(texts: Sequence[WholeText], rng: Random) -> Iterator[Question]:
    """Each text beside later wordings of its idea, and beside as many texts of other ideas."""
    for place, text in enumerate(texts, 1):
        idea = _idea(text)
        alike = [other for other in texts[place:] if _idea(other) == idea]
        unlike = [other for other in texts if _idea(other) != idea]
        count = min(_PAIRS_A_TEXT, len(alike), len(unlike))
        for other in *rng.sample(alike, count), *rng.sample(unlike, count):
            closings = sentences(text.text)[-1], sentences(other.text)[-1]
            yield Question(closings, _idea(other) == idea, idea)


def _idea(text: WholeText) -> str:
    return text.themes[-1]


def _shared_words(one: str, other: str) -> int:
    return len(set(words(one)).intersection(words(other)) - FUNCTION_WORDS)


def _is_near_duplicate(one: str, other: str) -> bool:
    seen = SeenTexts()
    seen.add(one, "the first")
    return bool(seen.add(other, "the second"))
