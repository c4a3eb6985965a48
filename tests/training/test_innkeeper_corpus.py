"""Holds the innkeeper's lines and answers to their standard, and his classifier to them."""

import json
import shutil
from collections import Counter

import numpy as np
import pytest
from typer.testing import CliRunner

from model.bundle import DEFAULT_BUNDLE
from model.innkeeper.answers import Answers
from model.innkeeper.listener import Listener
from model.innkeeper.protocol import FOLDER
from model.orders import HouseRules
from model.screening import Screen
from model.words import WORD, fold, words
from tests.training.test_corpus import RULES_TALK, is_spelt_right
from training.cli import app
from training.corpus import DEFAULT_CORPUS
from training.innkeeper.fitting import find_doubt, fit, ridge
from training.innkeeper.lines import GradedExchange, read_lines

LINES = read_lines(DEFAULT_CORPUS)
BY_INTENT = Answers().by_intent
ANSWERS = [saying.text for sayings in BY_INTENT.values() for saying in sayings]
# Gibberish, brands and noises.
UNSPELLABLE = {"puzzled", "out_of_world", "laughter"}


def plain(text):
    return " ".join(words(fold(text)))


def test_every_intent_has_lines_and_answers_that_serve_alike():
    counts = Counter(line.intent for line in LINES)
    assert counts.keys() == BY_INTENT.keys()
    assert min(counts.values()) >= 12
    for sayings in BY_INTENT.values():
        assert len(sayings) >= 3
        assert {saying.serves for saying in sayings} in ({None}, {"bebida"}, {"comida"})


def test_nothing_is_written_twice():
    counts = Counter(map(plain, [*(line.text for line in LINES), *ANSWERS]))
    assert [text for text, count in counts.items() if count > 1] == []


def test_spelling():
    typed = " ".join(line.text for line in LINES if line.intent not in UNSPELLABLE)
    unnamed = [word for word in WORD.findall(typed) if word.islower()]
    assert sorted(w for w in {*unnamed, *words(" ".join(ANSWERS))} if not is_spelt_right(w)) == []


def test_answers_suit_any_table():
    screen, family = Screen(DEFAULT_BUNDLE), HouseRules(family=True)
    assert [a for a in ANSWERS if RULES_TALK.search(a) or screen.text(a, family).flagged] == []


def test_the_shipped_classifier_was_fitted_to_these_lines():
    lessons = Listener().lessons
    assert lessons.lines == tuple(line.text for line in LINES)
    assert set(lessons.intents) == BY_INTENT.keys()


def test_a_fitted_listener_tells_new_lines_apart(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "data")
    figures = fit([line for line in LINES if line.intent in {"dragon", "privy", "joke"}], folder)
    assert figures["right intent"]["ridge on both"] > 0.9
    assert Listener(folder).intent("se dice que un dragon vive cerca") == "dragon"


def test_left_out_scores_are_those_of_a_fit_without_the_line():
    points, targets = np.random.default_rng(0).random((6, 4)), np.eye(2)[[0, 1, 0, 1, 1, 0]]
    likeness = points @ points.T
    votes, _ = ridge(likeness[1:, 1:], targets[1:])
    np.testing.assert_allclose(ridge(likeness, targets)[1][0], likeness[0, 1:] @ votes, atol=1e-5)


def test_doubt_ends_where_guesses_start_to_be_worth_making():
    right = np.array([0, 0, 0, 0, 1, 0, 1, 1], bool)
    assert find_doubt(np.arange(8) / 10, right) == pytest.approx(0.3)


def test_a_grade_counts_only_while_he_answers_as_he_did(tmp_path):
    rows = (
        GradedExchange(intent=intent, text="hola", answer=BY_INTENT[intent][0].text, fits=True)
        for intent in ("greeting", "room")
    )
    (tmp_path / "innkeeper").mkdir()
    content = "\n".join(row.model_dump_json() for row in rows)
    (tmp_path / "innkeeper/graded.jsonl").write_text(content, "utf-8")
    result = CliRunner().invoke(app, ["innkeeper", "score", "--corpus", str(tmp_path)])
    figures = json.loads(result.stdout)
    assert (figures["fitting"], figures["answered otherwise since graded"]) == (1, 1)
