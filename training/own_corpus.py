"""A maintainer's own texts, which `taberna-train import` keeps under TABERNA_HOME/corpus."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from pydantic import field_validator

from model.files import locked, write_atomically
from model.orders import Record, Tone
from training import patterns
from training.corpus import Corpus, WholeText, WrittenIdea, read_records
from training.errors import TrainingError


class OwnText(Record):
    """One line holds a text and its idea, so that deleting the line removes both."""

    kind: str
    tone: Tone
    name: str
    text: str
    original: str = ""
    """The English that it was translated from, so that it is not translated twice."""
    idea: WrittenIdea | None = None

    @field_validator("idea")
    @classmethod
    def _parses(cls, idea: WrittenIdea | None) -> WrittenIdea | None:
        for source in (idea.closing, *idea.names) if idea else ():
            patterns.parse(source)
        return idea


class OwnCorpus:
    def __init__(self, home: Path) -> None:
        self.folder = home / "corpus"

    def path(self, kind: str) -> Path:
        return self.folder / f"{kind}.jsonl"

    def read(self) -> list[OwnText]:
        return list(read_records(OwnText, self.folder, "*.jsonl"))

    def lock(self) -> AbstractContextManager[None]:
        """Hold it from reading to adding, and two imports at once take turns."""
        return locked(self.folder)

    def add(self, kind: str, texts: Sequence[OwnText]) -> None:
        path = self.path(kind)
        earlier = path.read_bytes().splitlines() if path.exists() else []
        added = [text.model_dump_json(exclude_defaults=True).encode() for text in texts]
        write_atomically(path, b"\n".join([*earlier, *added, b""]))


def with_own_texts(corpus: Corpus, home: Path) -> Corpus:
    """The corpus with all that was imported for its kinds, none of which is ever held out."""
    store, kinds = OwnCorpus(home), {kind.name: kind for kind in corpus.kinds}
    own = [text for text in store.read() if text.kind in kinds]
    texts = [
        WholeText(
            kind=text.kind, tone=text.tone, themes=(text.name,), name=text.name, text=text.text
        )
        for text in own
    ]
    ideas = [text.idea for text in own if text.idea]
    bases = {
        name: {*kind.families, *(noun.singular for noun in corpus.nouns if kind.has_base(noun))}
        for name, kind in kinds.items()
    }
    for idea in ideas:
        if unknown := set(idea.bases).difference(bases.get(idea.kind, ())):
            raise TrainingError(
                f"{store.path(idea.kind)}: the corpus has no {idea.kind} called {min(unknown)!r}"
            )
    return replace(
        corpus,
        texts=corpus.texts + texts,
        ideas=corpus.ideas + ideas,
        own=frozenset([*texts, *ideas]),
    )
