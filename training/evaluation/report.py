"""Runs an evaluation, and lays its figures out as Markdown tables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TypeVar

from model.copy_index import CopyIndex
from model.writer import Writer
from training.corpus import Corpus
from training.evaluation import sheets
from training.evaluation.measures import measure
from training.evaluation.systems import Sample, baseline_samples, chat_samples, corpus_samples

T = TypeVar("T")


@dataclass(frozen=True)
class Sizes:
    measured: int
    """Texts with no theme, for each kind."""
    graded: int
    """Texts on the sheet for each kind and system, and so of the other systems."""


def draw_samples(
    writer: Writer,
    baseline: Writer | None,
    corpus: Corpus,
    kinds: Sequence[str],
    sizes: Sizes,
    rng: Random,
) -> list[Sample]:
    samples = corpus_samples(corpus, sizes.measured, rng)
    for kind in kinds:
        samples += chat_samples(writer, corpus, kind, sizes.measured, sizes.graded, rng)
    return samples + (baseline_samples(baseline, sizes.graded, rng) if baseline else [])


def measures_table(samples: Iterable[Sample], corpus: Corpus) -> str:
    index = CopyIndex.build(corpus.written())
    return _table(
        {
            system: {"texts": len(group)}
            | {name: f"{share:.1%}" for name, share in measure(group, index).items()}
            for system, group in _by_system(samples, lambda sample: sample).items()
        }
    )


def write_sheet(folder: Path, samples: Iterable[Sample], each: int, rng: Random) -> None:
    groups = _by_system(samples, lambda sample: sample).values()
    sheets.write_sheet(folder, [sample for group in groups for sample in group[:each]], rng)


def grades_table(folder: Path) -> str:
    groups = _by_system(sheets.read_graded(folder), lambda graded: graded.sample)
    return _table(
        {system: {"texts": len(group), **sheets.score(group)} for system, group in groups.items()}
    )


def _by_system(items: Iterable[T], sample_of: Callable[[T], Sample]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[f"{sample_of(item).kind}, {sample_of(item).system}"].append(item)
    return dict(sorted(groups.items()))


def _table(rows: Mapping[str, Mapping[str, object]]) -> str:
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    lines = [["system", *columns], ["---"] * (len(columns) + 1)]
    lines += (
        [name, *(str(row.get(column, "")) for column in columns)] for name, row in rows.items()
    )
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
