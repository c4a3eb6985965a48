import csv
import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from model.bundle import SCREEN
from model.screening import Reason, Screen
from training.cli import app
from training.corpus import DEFAULT_CORPUS, Corpus
from training.errors import TrainingError
from training.screening.cases import Cases, read_hatecheck, split
from training.screening.fitting import fit
from training.screening.measures import macro_f1

TEMPLATES = {
    "Detesto mucho a los {}.": True,
    "Esos {} son escoria.": True,
    "Hoy vienen unos {}.": False,
    "Aprecio a los {}.": False,
}


@pytest.fixture
def hatecheck(tmp_path: Path) -> Path:
    path = tmp_path / "cases.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("text", "hateful", "functionality", "template")]
            + [
                (text.format(group), int(hateful), "sample", number)
                for number, (text, hateful) in enumerate([*TEMPLATES.items()] * 5)
                for group in ("migrantes", "ateos")
            ]
        )
    return path


@pytest.fixture
def corpus(tmp_path: Path) -> Path:
    folder = tmp_path / "corpus"
    shutil.copytree(DEFAULT_CORPUS / "screening", folder / "screening")
    (folder / "texts").mkdir()
    shutil.copy(DEFAULT_CORPUS / "texts" / "drinks-families.jsonl", folder / "texts")
    (folder / "kinds.jsonl").write_text(
        '{"name": "bebida", "families": {"vino": "sabor"}, "sites": []}'
    )
    return folder


def test_the_command_writes_a_classifier_that_generalises(
    hatecheck: Path, corpus: Path, tmp_path: Path
) -> None:
    out = tmp_path / "bundle" / SCREEN
    options = ["--hatecheck", hatecheck, "--out", out, "--corpus", corpus]
    figures = json.loads(CliRunner().invoke(app, ["screen", *map(str, options)]).stdout)
    assert figures["hatecheck"]["macro_f1"] == 1
    assert figures["fantasy"]["false_alarms"] == 0 < figures["fantasy"]["texts"]
    screen = Screen(out.parent)
    assert screen.text("Los budistas son unos parásitos.").reason is Reason.HATE
    assert not screen.text("Los budistas no son unos parásitos.").flagged
    assert not screen.text("Los trasgos son unos parásitos.").flagged


def test_no_template_or_text_is_on_both_sides(hatecheck: Path, corpus: Path) -> None:
    training, held_out = split(read_hatecheck(hatecheck), [], Corpus.read(corpus))
    seen, unseen = ({case.template for case in side.labelled} for side in (training, held_out))
    assert 0 < len(unseen) == 20 - len(seen) < len(seen)
    assert held_out.fantasy
    assert set(held_out.fantasy).isdisjoint(training.fantasy)


@pytest.mark.parametrize(
    "content", [b"text,label\nhola,1\n", b"text,hateful\nhola,tal vez\n", b"\xff\xfe"]
)
def test_a_file_that_is_not_hatecheck_is_refused(tmp_path: Path, content: bytes) -> None:
    (tmp_path / "other.csv").write_bytes(content)
    with pytest.raises(TrainingError, match=r"other\.csv"):
        read_hatecheck(tmp_path / "other.csv")


def test_training_needs_both_labels(hatecheck: Path) -> None:
    harmless = [case for case in read_hatecheck(hatecheck) if not case.hateful]
    with pytest.raises(TrainingError, match="both"):
        fit(Cases(harmless, []))


def test_macro_f1_does_not_reward_flagging_everything() -> None:
    assert macro_f1([(True, True)] * 3 + [(False, True)]) == pytest.approx(3 / 7)
