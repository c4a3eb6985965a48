"""What each model costs and how well it predicts, measured alike for all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from time import perf_counter

import numpy as np
from safetensors.numpy import load_file

from model.bundle import WEIGHTS, Manifest
from model.plan import Example
from model.writer import Writer
from training.corpus import Corpus
from training.evaluation.systems import answers, plain_orders
from training.examples import split
from training.scoring import UNUSED_SEED, Scorer, held_out_sets


class Entrant:
    """A bundle under evaluation."""

    def __init__(self, folder: Path, device: str) -> None:
        self.writer = Writer(folder, device)
        self.manifest = self.writer.manifest
        self.folder = folder
        self.scorer = Scorer(folder)

    def shown(self, example: Example) -> Example:
        return example if self.manifest.reads_plans else replace(example, fields={})

    def parameters(self) -> int:
        tensors = load_file(self.folder / WEIGHTS).values()
        return sum(each.size for each in tensors if np.issubdtype(each.dtype, np.floating))

    def seconds_a_text(self, kind: str, count: int) -> float:
        orders = plain_orders(self.writer, kind, count, Random(0))
        started = perf_counter()
        answers(f"timing {self.manifest.id}", self.writer, orders)
        return (perf_counter() - started) / count


@dataclass(frozen=True)
class Standing:
    manifest: Manifest
    parameters: int
    bits: dict[str, float]
    """Per character, for each sort of held-out text that the kind has."""
    seconds_a_text: float


class Contest:
    def __init__(self, corpus: Corpus, timed_texts: int) -> None:
        self._sets = held_out_sets(*split(corpus), UNUSED_SEED)
        self._timed_texts = timed_texts

    def standings(self, kind: str, entrants: Sequence[Entrant]) -> list[Standing]:
        """The entrants must have written already, or their kernels' start-up would be timed."""

        def common(name: str) -> list[Example]:
            of_kind = (each for each in self._sets.get(name, ()) if each.fields["kind"] == kind)
            return [each for each in of_kind if all(e.scorer.fits(e.shown(each)) for e in entrants)]

        unseen = common("unseen_texts") or common("unseen_ideas")
        retold = common("seen_ideas_in_new_texts")
        standings = []
        for entrant in entrants:
            sorts = {"unseen": unseen, "retold": retold if entrant.manifest.reads_plans else []}
            bits = {
                sort: entrant.scorer.bits_per_character(list(map(entrant.shown, examples)))
                for sort, examples in sorts.items()
                if examples
            }
            seconds = entrant.seconds_a_text(kind, self._timed_texts)
            standings.append(Standing(entrant.manifest, entrant.parameters(), bits, seconds))
        return standings
