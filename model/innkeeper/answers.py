"""All that the innkeeper can say, and which of it he would say next."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from model.innkeeper.protocol import FOLDER, PUZZLED
from model.orders import Record

ANSWERS = FOLDER / "answers.jsonl"


class Saying(Record):
    """An answer that suits every written line of its intent."""

    intent: str
    text: str
    serves: str | None = None
    """The kind of thing that he hands over as he says it."""


class Answers:
    def __init__(self) -> None:
        self.by_intent: dict[str, list[Saying]] = defaultdict(list)
        for line in filter(str.strip, ANSWERS.read_text("utf-8-sig").splitlines()):
            saying = Saying.model_validate_json(line)
            self.by_intent[saying.intent].append(saying)

    def ranked(self, intent: str, said: Sequence[str], rng: Random) -> list[Saying]:
        """What he has not said, then what he said longest ago, then that he does not follow."""
        turns = {text: turn for turn, text in enumerate(said)}
        return [
            saying
            for sayings in (self.by_intent[intent], self.by_intent[PUZZLED])
            for saying in sorted(sayings, key=lambda each: (turns.get(each.text, -1), rng.random()))
        ]
