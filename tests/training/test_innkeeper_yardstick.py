"""The innkeeper's yardstick, trained on three intents."""

import json

import pytest
import torch
from typer.testing import CliRunner

from model.innkeeper.answers import Answers
from training.cli import app
from training.corpus import DEFAULT_CORPUS
from training.errors import TrainingError
from training.evaluation.sheets import KEY, SHEET
from training.innkeeper.lines import GradedExchange, read_lines
from training.innkeeper.seq2seq import EncoderDecoder, Exchange
from training.innkeeper.yardstick import INVENTED, Yardstick

BY_INTENT = Answers().by_intent
TYPED = {
    "dragon": "dicen q hay un dragon por aqui",
    "joke": "cuentame un chiste bueno jefe",
    "drink": "ponme una serveza negra",
}
LINES = [line for line in read_lines(DEFAULT_CORPUS) if line.intent in TYPED]
GRADED = [
    GradedExchange(intent=intent, text=text, answer=BY_INTENT[intent][0].text, fits=True)
    for intent, text in TYPED.items()
]


def run(corpus, *options, lines=LINES, graded=GRADED):
    (corpus / "innkeeper").mkdir()
    for name, records in {"lines": lines, "graded": graded}.items():
        content = "\n".join(record.model_dump_json() for record in records)
        (corpus / f"innkeeper/{name}.jsonl").write_text(content, "utf-8")
    arguments = ["innkeeper", "yardstick", f"--corpus={corpus}", *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def read(path):
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def test_it_learns_to_answer_new_lines_and_its_sheet_is_blind(tmp_path):
    few = [line for name in TYPED for line in [e for e in LINES if e.intent == name][:30]]
    figures = json.loads(run(tmp_path, "--epochs=30", f"--sheet={tmp_path / 'out'}", lines=few))
    assert figures["answered from the intent that he chose"] == 3
    assert 0 < figures["bits per character"] < 0.5

    rows = read(tmp_path / "out" / SHEET)
    systems = {key["id"]: key["system"] for key in read(tmp_path / "out" / KEY)}
    assert all(row.keys() == {"id", "line", "answer"} for row in rows)
    answers = {(systems[row["id"]], row["line"]): row["answer"] for row in rows}
    for graded in GRADED:
        assert answers["innkeeper", graded.text] == graded.answer
        written = tuple(saying.text for saying in BY_INTENT[graded.intent])
        assert answers["lstm", graded.text].startswith(written)
    assert "cerveza" in answers["lstm", TYPED["drink"]].lower()


def test_an_untrained_one_babbles_and_stops():
    saying = Yardstick(LINES).answer("")
    assert saying.intent == INVENTED
    assert 0 < len(saying.text.split()) <= 60


def test_padding_changes_no_loss():
    torch.manual_seed(0)
    model = EncoderDecoder(9, 9).eval()
    batch = [Exchange([0, 5, 6, 7, 1], [0, 4, 1]), Exchange([0, 1], [0, 8, 3, 2, 1])]
    assert model(batch).item() == pytest.approx(sum(model([each]).item() for each in batch))


@pytest.mark.parametrize(
    ("corpus", "cause"),
    [({"lines": LINES[:2]}, "less than one batch"), ({"graded": []}, "graded.jsonl is missing")],
)
def test_too_little_data_is_refused(tmp_path, corpus, cause):
    with pytest.raises(TrainingError, match=cause):
        run(tmp_path, **corpus)


def test_a_sheet_is_never_overwritten(tmp_path):
    with pytest.raises(TrainingError, match="not empty"):
        run(tmp_path, f"--sheet={tmp_path}")
