"""What players say to an innkeeper: the lines that he learns from, and those that test him."""

from pathlib import Path

from model.orders import Record
from training.corpus import read_records
from training.errors import TrainingError


class Line(Record):
    intent: str
    text: str


class GradedExchange(Line):
    """A line that he never learnt from, how he took it, and a blind grader's word on his answer."""

    answer: str
    fits: bool


def read_lines(corpus_folder: Path) -> list[Line]:
    if lines := list(read_records(Line, corpus_folder, "innkeeper/lines.jsonl")):
        return lines
    raise TrainingError(f"{corpus_folder}: innkeeper/lines.jsonl is missing or empty")


def read_graded(corpus_folder: Path) -> list[GradedExchange]:
    return list(read_records(GradedExchange, corpus_folder, "innkeeper/graded.jsonl"))
