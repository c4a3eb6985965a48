"""What players' votes have taught a bundle to prefer. Light enough for the bot to import."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TypeVar

from model import bundle
from model.cleanup import MAX_WORDS, MIN_WORDS
from model.orders import Record, Text
from model.plan import Example, Plan, idea_cue
from model.vocabulary import Idea
from model.words import FUNCTION_WORDS, sentences, words

T = TypeVar("T")

# A choice makes nothing more than this many times as likely, however strong the taste.
DRAWS = 8
# Twelve points of approval double a draw's chance.
SHARPNESS = 6

_WORDED_FIELDS = ("base", "ingrediente", "quien", "donde", "idea")


class Taste(Record):
    weights: dict[str, float] = {}  # noqa: RUF012 (pydantic copies defaults)
    """By `group:value`, what a feature adds to the chance of a 👍. Empty in a fresh bundle."""

    @classmethod
    def load(cls, folder: Path) -> "Taste":
        path = folder / bundle.TASTE
        return cls.model_validate_json(path.read_bytes()) if path.exists() else cls()

    def of(self, features: Sequence[str]) -> float:
        return sum(self.weights.get(feature, 0.0) for feature in features)

    def of_text(self, plan: Plan, example: Example) -> float:
        return self.of(text_features(example, _topic(plan))) if self.weights else 0.0

    def choose_idea(self, draw: Callable[[], Idea], rng: Random) -> Idea:
        return self._favourite(draw, _idea_features, rng)

    def choose_plan(self, draw: Callable[[], Plan], rng: Random) -> Plan:
        return self._favourite(draw, lambda plan: _plan_features(plan.fields(), _topic(plan)), rng)

    def choose_wording(self, draw: Callable[[], Example], rng: Random) -> Example:
        """Blind to the plan, which is not the generator's to choose."""
        return self._favourite(draw, _wording_features, rng)

    def shuffled(self, texts: Sequence[Text], rng: Random) -> Iterator[Text]:
        """Texts that were written tone by tone, in a random order that favours the liked tones."""
        left = list(texts)
        while left:
            at = self._favourite(
                lambda: rng.randrange(len(left)), lambda at: [f"tone:{left[at].tone}"], rng
            )
            yield left.pop(at)

    def _favourite(
        self, draw: Callable[[], T], features: Callable[[T], Sequence[str]], rng: Random
    ) -> T:
        """One of several draws, the likelier the better it is liked. With no taste, the first."""
        if not self.weights:
            return draw()
        drawn = [draw() for _ in range(DRAWS)]
        chances = [math.exp(SHARPNESS * self.of(features(each))) for each in drawn]
        return rng.choices(drawn, chances)[0]


def text_features(example: Example, topic: str) -> list[str]:
    """Each feature once. `topic` is that of the text's idea, if it has one."""
    written, name = words(example.text), words(example.name)
    features = [
        *_plan_features(example.fields, topic),
        *(f"length:over {n} words" for n in range(MIN_WORDS, MAX_WORDS) if len(written) > n),
        *(f"name:over {n} words" for n in range(1, len(name))),
        f"sentences:{len(sentences(example.text))}",
        *(f"opening:{word}" for word in written[:1]),
        *(f"word:{word}" for word in (*written, *name)),
    ]
    return list(dict.fromkeys(features))


def _plan_features(fields: Mapping[str, str], topic: str) -> list[str]:
    base, _, family = _noun(fields.get("base", "")).rpartition(" ")
    values = {
        "kind": fields.get("kind"),
        "tone": fields.get("tone"),
        "topic": topic,
        "family": family,
        "base": base,
        "ingredient": _noun(fields.get("ingrediente", "")),
        "idea": idea_cue(fields),
    }
    # The text will repeat these words, so what is known of them can steer the plan already.
    given = words(" ".join(fields.get(name, "") for name in _WORDED_FIELDS))
    return [
        *(f"{group}:{value}" for group, value in values.items() if value),
        *(f"word:{word}" for word in dict.fromkeys(given) if word not in FUNCTION_WORDS),
    ]


def _wording_features(example: Example) -> list[str]:
    planned = set(_plan_features(example.fields, ""))
    return [feature for feature in text_features(example, "") if feature not in planned]


def _idea_features(idea: Idea) -> list[str]:
    return _plan_features({"tone": idea.tone, "idea": idea.cue}, idea.topic)


def _noun(phrase: str) -> str:
    return phrase.partition(" ")[2]


def _topic(plan: Plan) -> str:
    return plan.idea.topic if plan.idea else ""
