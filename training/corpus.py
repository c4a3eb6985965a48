"""The written corpus: its records, and reading it from a folder of JSON Lines files."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from pydantic import Field, ValidationError, field_validator

from model.orders import Record, Tone
from model.vocabulary import ROLES, Idea, Kind, Noun, Trait, Vocabulary
from model.words import FUNCTION_WORDS, words
from training import patterns
from training.errors import TrainingError, first_problem

DEFAULT_CORPUS = Path(__file__).parent / "data"
CUE_WORDS = 3

R = TypeVar("R", bound=Record)


class WholeText(Record):
    """A description written from its first word to its last."""

    kind: str
    tone: Tone
    themes: tuple[str, ...]
    name: str
    text: str


class WrittenIdea(Record):
    """What makes a thing worth remembering, with the names and settings that suit it."""

    kind: str
    tone: Tone
    topic: str
    bases: tuple[str, ...]
    makers: tuple[str, ...] = ()
    places: tuple[str, ...] = Field(min_length=1)
    names: tuple[str, ...] = Field(min_length=1)
    closing: str

    @cached_property
    def closings(self) -> list[str]:
        return patterns.wordings(patterns.parse(self.closing))

    @cached_property
    def fixed_words(self) -> list[str]:
        """The content words that every wording of the closing has, in order."""
        first, *others = (words(closing) for closing in self.closings)
        shared = set(first).intersection(*others) - FUNCTION_WORDS
        return [word for word in dict.fromkeys(first) if word in shared]


class Frame(Record):
    """One way to write a rule of a kind's grammar."""

    kind: str
    rule: str
    when: str = ""
    """Conditions, all of which must hold: `a,b` for either tag, `!a` for a tag's absence."""
    text: str

    @field_validator("text")
    @classmethod
    def _parses(cls, text: str) -> str:
        patterns.parse(text)
        return text

    def applies(self, tags: frozenset[str]) -> bool:
        return all(
            condition.startswith("!") == tags.isdisjoint(condition.lstrip("!").split(","))
            for condition in self.when.split()
        )


class GradedSample(Record):
    """A model's text with its grade, from 0 (broken) to 3 (memorable), to train the critic on."""

    plan: dict[str, str]
    name: str
    text: str
    grade: int = Field(ge=0, le=3)


@dataclass(frozen=True)
class Corpus:
    kinds: list[Kind]
    nouns: list[Noun]
    traits: list[Trait]
    ideas: list[WrittenIdea]
    frames: list[Frame]
    texts: list[WholeText]
    grades: list[GradedSample] = field(default_factory=list)
    own: frozenset[Record] = frozenset()
    """The texts and ideas that a maintainer imported, which are never held out."""

    @classmethod
    def read(cls, folder: Path = DEFAULT_CORPUS) -> "Corpus":
        kinds = list(read_records(Kind, folder, "kinds.jsonl"))
        if not kinds:
            raise TrainingError(f"No corpus at {folder}: kinds.jsonl is missing or empty")
        return cls(
            kinds,
            list(read_records(Noun, folder, "nouns.jsonl")),
            list(read_records(Trait, folder, "traits.jsonl")),
            list(read_records(WrittenIdea, folder, "ideas/*.jsonl")),
            list(read_records(Frame, folder, "frames/*.jsonl")),
            list(read_records(WholeText, folder, "texts/*.jsonl")),
            list(read_records(GradedSample, folder, "grades/*.jsonl")),
        )

    def written(self) -> list[list[str]]:
        """Everything that a text could copy: each source with all its wordings."""
        return [
            *([text.text] for text in self.texts),
            *(idea.closings for idea in self.ideas),
            *(patterns.wordings(patterns.parse(frame.text)) for frame in self.frames),
        ]

    def digest(self) -> str:
        """Identifies all that the language model learns from, which the grades are not."""
        parts = (self.kinds, self.nouns, self.traits, self.ideas, self.frames, self.texts)
        lines = "\n".join(record.model_dump_json() for part in parts for record in part)
        return hashlib.sha256(lines.encode()).hexdigest()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """What the planner needs; its ideas are in the order of the written ones."""
        return Vocabulary(
            kinds=tuple(self.kinds),
            nouns=tuple(self.nouns),
            traits=tuple(self.traits),
            ideas=tuple(self._summarise(idea) for idea in self.ideas),
        )

    def cue(self, content_words: list[str]) -> str:
        """The rarest of a closing sentence's words, in their order."""
        rarest = sorted(content_words, key=self._frequency.__getitem__)[:CUE_WORDS]
        return " ".join(word for word in content_words if word in rarest)

    def _summarise(self, idea: WrittenIdea) -> Idea:
        closing = patterns.parse(idea.closing)
        open_roles = patterns.slots(closing) & set(ROLES)
        names = (text for name in idea.names for text in patterns.wordings(patterns.parse(name)))
        name_words = set(words(" ".join(names))) - FUNCTION_WORDS - set(idea.fixed_words)
        named = (self._singulars.get(word) for word in idea.fixed_words)
        return Idea(
            **idea.model_dump(exclude={"names", "closing"}),
            cue=self.cue(idea.fixed_words),
            role=min(open_roles, default=None),
            mentions=tuple(filter(None, named)),
            gendered=tuple(patterns.gendered(closing)),
            name_words=tuple(sorted(name_words)),
        )

    @cached_property
    def _frequency(self) -> Counter[str]:
        counts = Counter(word for idea in self.ideas for word in idea.fixed_words)
        return counts + Counter(word for text in self.texts for word in words(text.text))

    @cached_property
    def _singulars(self) -> dict[str, str]:
        return {form: noun.singular for noun in self.nouns for form in (noun.singular, noun.plural)}


def read_records(record: type[R], folder: Path, glob: str) -> Iterator[R]:
    for path in sorted(folder.glob(glob)):
        for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
            if not line.strip():
                continue
            try:
                yield record.model_validate_json(line)
            except ValidationError as error:
                raise TrainingError(f"{path}, line {number}: {first_problem(error)}") from error


def write_records(path: Path, records: Iterable[Record]) -> None:
    path.write_text("".join(record.model_dump_json() + "\n" for record in records), "utf-8")
