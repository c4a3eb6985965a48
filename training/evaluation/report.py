"""Runs an evaluation, and gathers all that it finds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from model.bundle import Manifest
from model.copy_index import CopyIndex
from model.guards import Guards
from model.loading import load_copy_index, load_usage
from model.proportion import Proportion
from training.corpus import Corpus
from training.errors import TrainingError
from training.evaluation import sheets
from training.evaluation.decodings import Attempt, compare_decodings
from training.evaluation.measures import measure
from training.evaluation.standings import Contest, Entrant, Standing
from training.evaluation.systems import Sample, baseline_samples, chat_samples, corpus_samples
from training.losses import Losses
from training.own_corpus import with_own_texts

T = TypeVar("T")


class System(NamedTuple):
    kind: str
    name: str

    def __str__(self) -> str:
        return f"{self.kind}, {self.name}"


Grades = dict[System, dict[str, Proportion]]


@dataclass(frozen=True)
class Evaluation:
    """What to evaluate, and at what size."""

    model: Path
    baselines: Sequence[Path]
    """Each goes by the name of its folder."""
    kinds: Sequence[str]
    """Empty for all that the model has."""
    measured: int
    """Texts with no theme, for each kind."""
    graded: int
    """Texts on the sheet for each kind and system, and so of the other systems."""
    seed: int
    device: str


@dataclass(frozen=True)
class Report:
    asked: Evaluation
    manifest: Manifest
    losses: dict[str, Losses]
    """By the bundle's id."""
    samples: dict[System, list[Sample]]
    measures: dict[System, dict[str, float]]
    decodings: dict[str, Attempt]
    standings: dict[System, Standing]
    """By the samples whose grade is the model's."""


def run_evaluation(asked: Evaluation, corpus: Corpus, home: Path, sheet: Path | None) -> Report:
    """Write a blind sheet on the way, if given a folder for it."""
    ours, rng = Entrant(asked.model, asked.device), Random(asked.seed)
    baselines = {folder.resolve().name: Entrant(folder, asked.device) for folder in asked.baselines}
    if len(baselines) < len(asked.baselines):
        raise TrainingError("Baselines go by the names of their folders, and two have the same")
    writer, entrants = ours.writer, [ours, *baselines.values()]
    kinds = list(dict.fromkeys(asked.kinds or writer.manifest.kinds))
    if unknown := set(kinds) - set(writer.manifest.kinds):
        raise TrainingError(f"No kind {min(unknown)!r} in {', '.join(writer.manifest.kinds)}")
    for name, baseline in baselines.items():
        if set(kinds).isdisjoint(baseline.manifest.kinds):
            raise TrainingError(f"The baseline {name} knows none of {', '.join(kinds)}")
    losses = {each.manifest.id: Losses.read(each.folder) for each in entrants}
    index = CopyIndex.build(with_own_texts(corpus, home).written())

    drawn = corpus_samples(corpus, asked.measured, rng)
    contest = Contest(corpus, asked.graded)
    standings: dict[System, Standing] = {}
    for kind in kinds:
        # One seed for all, so that each is asked for the same themes.
        seed = rng.random()
        rivals = {name: each for name, each in baselines.items() if kind in each.manifest.kinds}
        groups = [chat_samples(writer, corpus, kind, asked.measured, asked.graded, Random(seed))]
        groups += (
            baseline_samples(name, rival.writer, corpus, kind, asked.graded, Random(seed))
            for name, rival in rivals.items()
        )
        drawn += chain(*groups)
        systems = (System(kind, group[0].system) for group in groups)
        standings |= zip(systems, contest.standings(kind, [ours, *rivals.values()]), strict=True)
    samples = _by_system(drawn, lambda sample: sample)
    if sheet:
        sheets.write_sheet(
            sheet, [s for group in samples.values() for s in group[: asked.graded]], rng
        )

    measures = {system: measure(group, index) for system, group in samples.items()}
    guards = Guards(load_usage(asked.model), load_copy_index(asked.model))
    decodings = compare_decodings(writer, guards, index, kinds, asked.graded, Random(asked.seed))
    return Report(asked, writer.manifest, losses, samples, measures, decodings, standings)


def read_grades(sheet: Path) -> Grades:
    groups = _by_system(sheets.read_graded(sheet), lambda graded: graded.sample)
    return {system: sheets.score(group) for system, group in groups.items()}


def _by_system(items: Iterable[T], sample_of: Callable[[T], Sample]) -> dict[System, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[System(sample_of(item).kind, sample_of(item).system)].append(item)
    return dict(sorted(groups.items()))
