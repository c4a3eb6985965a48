"""From the data to a measured classifier file."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import JsonValue

from model.bundle import SCREEN
from model.screening import Screen
from training.corpus import Corpus
from training.screening.cases import read_examples, read_hatecheck, split
from training.screening.fitting import fit
from training.screening.measures import measure


def build_classifier(hatecheck: Path, corpus_folder: Path, out: Path) -> dict[str, JsonValue]:
    """Write the classifier to `out`, and return the held-out figures of that very file."""
    training, held_out = split(
        read_hatecheck(hatecheck), read_examples(corpus_folder), Corpus.read(corpus_folder)
    )
    with TemporaryDirectory() as name:
        folder = Path(name)
        fit(training).save(folder / SCREEN)
        figures = measure(Screen(folder), held_out)
        out.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / SCREEN, out)
    return figures
