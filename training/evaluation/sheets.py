"""Blind grading: a shuffled sheet for the grader, its key apart, and the score of a filled one."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from pydantic import Field

from model.orders import Record, Tone
from model.proportion import Proportion
from training.corpus import read_records
from training.errors import TrainingError
from training.evaluation.systems import Sample

SHEET = "sheet.jsonl"
KEY = "key.jsonl"


class Row(Record):
    """What the grader sees, and the three fields that they fill."""

    id: int
    kind: str
    name: str
    text: str
    grade: int | None = Field(default=None, ge=0, le=3)
    tone: Tone | None = None
    note: str = ""


class Graded(NamedTuple):
    sample: Sample
    grade: int
    heard_tone: Tone | None


def write_sheet(folder: Path, samples: Sequence[Sample], rng: Random) -> None:
    """Line N of the key belongs to the row whose id is N."""
    shuffled = rng.sample(samples, len(samples))
    rows = (
        Row(id=number, kind=sample.kind, name=sample.name, text=sample.text)
        for number, sample in enumerate(shuffled, 1)
    )
    folder.mkdir(parents=True, exist_ok=True)
    _write_lines(folder / SHEET, rows)
    _write_lines(folder / KEY, shuffled)


def read_graded(folder: Path) -> list[Graded]:
    samples = list(read_records(Sample, folder, KEY))
    if not samples:
        raise TrainingError(f"No {KEY} in {folder}")
    rows = {row.id: row for row in read_records(Row, folder, SHEET)}
    graded = []
    for number, sample in enumerate(samples, 1):
        row = rows.get(number)
        if row is None or row.grade is None:
            raise TrainingError(f"{folder / SHEET}: id {number} has no grade; none may be dropped")
        graded.append(Graded(sample, row.grade, row.tone))
    return graded


def score(graded: Sequence[Graded]) -> dict[str, Proportion]:
    shares = {
        name: Proportion(sum(item.grade >= least for item in graded), len(graded))
        for name, least in (("correct Spanish", 1), ("table-ready", 2), ("memorable", 3))
    }
    if toned := [item for item in graded if item.sample.tone]:
        told = sum(item.heard_tone == item.sample.tone for item in toned)
        shares["tone told"] = Proportion(told, len(toned))
    return shares


def _write_lines(path: Path, records: Iterable[Record]) -> None:
    lines = (json.dumps(record.model_dump(), ensure_ascii=False) + "\n" for record in records)
    path.write_text("".join(lines), "utf-8")
