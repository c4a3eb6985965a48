"""The labelled texts that the classifier learns from, and those that are kept from it."""

import csv
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from model.fingerprints import fingerprint
from model.orders import Record
from training.corpus import Corpus, read_records
from training.errors import TrainingError, first_problem

# One in so many is held out.
TEMPLATE_SHARE, FANTASY_SHARE = 3, 4
# One for each sense of a target: a group, a nation and a colour.
_STAND_INS = ("inmigrante", "europeo", "negro")


class Example(Record):
    """A model-labelled text, where `{grupo}` and `{persona}` stand for any real-world group."""

    text: str
    hateful: bool


class Case(Example):
    template: str
    """Cases that differ only in their target share one."""
    functionality: str = ""


@dataclass(frozen=True)
class Cases:
    labelled: list[Case]
    fantasy: list[str]


def split(hatecheck: list[Case], examples: list[Case], corpus: Corpus) -> tuple[Cases, Cases]:
    """For training and held out. Splitting by hash keeps a case on its side as the data grows."""
    training, held_out = Cases(list(examples), []), Cases([], [])
    for case in hatecheck:
        side = training if fingerprint(case.template) % TEMPLATE_SHARE else held_out
        side.labelled.append(case)
    texts = ([f"{text.name}. {text.text}"] for text in corpus.texts)
    for wordings in (*texts, *(idea.closings for idea in corpus.ideas)):
        if fingerprint(wordings[0]) % FANTASY_SHARE:
            training.fantasy.extend(wordings)
        else:
            held_out.fantasy.append(wordings[0])
    return training, held_out


def read_hatecheck(path: Path) -> list[Case]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            return [
                Case.model_validate({name: row.get(name) for name in Case.model_fields})
                for row in csv.DictReader(file)
            ]
    except ValidationError as error:
        raise TrainingError(f"{path} is not a HateCheck file: {first_problem(error)}") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise TrainingError(f"{path} is not CSV in UTF-8") from error


def read_examples(corpus_folder: Path) -> list[Case]:
    return [
        Case(text=text, hateful=example.hateful, template=example.text)
        for example in read_records(Example, corpus_folder, "screening/*.jsonl")
        for text in dict.fromkeys(_fill(example.text, word) for word in _STAND_INS)
    ]


def _fill(text: str, word: str) -> str:
    return text.replace("{grupo}", f"{word}s").replace("{persona}", word)
