"""One import, from the files to the maintainer's corpus: all of it is saved, or none."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from model.orders import JOKE, Tone
from training.corpus import Corpus
from training.errors import TrainingError
from training.importing.entries import Entry
from training.importing.ideas import IdeaMaker
from training.importing.reading import read_entries
from training.importing.sifting import sift
from training.importing.translation import Translator
from training.own_corpus import OwnCorpus, OwnText


@dataclass(frozen=True)
class Outcome:
    added: list[OwnText]
    dropped: list[Entry]


@dataclass(frozen=True)
class Importer:
    corpus: Corpus
    own: OwnCorpus
    kind: str
    tone: Tone | None = None
    translator: Translator | None = None
    encoding: str = "utf-8"

    def run(self, files: Sequence[Path], *, dry_run: bool = False) -> Outcome:
        kinds = [kind.name for kind in self.corpus.kinds]
        if self.kind not in kinds:
            raise TrainingError(f"No kind {self.kind!r} in {', '.join(kinds)}")
        if self.kind == JOKE:
            raise TrainingError("Only descriptions can be imported; docs/jokes.md adds a joke")
        entries = [entry for file in files for entry in read_entries(file, self.encoding)]
        with nullcontext() if dry_run else self.own.lock():
            sifted = sift(entries, self.kind, self.corpus, self.own.read(), self.translator)
            kept = [entry for entry in sifted if not entry.fault]
            added = IdeaMaker(self.corpus, self.kind).own_texts(kept, self.tone)
            if added and not dry_run:
                self.own.add(self.kind, added)
        return Outcome(added, [entry for entry in sifted if entry.fault])
