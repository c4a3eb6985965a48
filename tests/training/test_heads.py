import re
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import pytest
import torch
from typer.testing import CliRunner

from model.bundle import CONFIG, DEFAULT_BUNDLE
from model.loading import load_vocabulary
from training.bundling import write_manifest
from training.cli import app
from training.corpus import DEFAULT_CORPUS, GradedSample, WholeText, read_records
from training.errors import TrainingError
from training.evaluation.sheets import read_graded
from training.heads.answers_request import answers_request
from training.heads.best_candidate import best_candidate
from training.heads.comparison import balanced_accuracies
from training.heads.fine_tuning import fine_tune
from training.heads.head import Head, Lesson
from training.heads.same_idea import same_idea
from training.heads.task import (
    Question,
    Task,
    classification,
    entailment,
    multiple_choice,
    similarity,
)

SHEET = Path(__file__).parents[2] / "docs" / "grades"


@pytest.fixture(scope="module")
def head():
    torch.manual_seed(0)
    return Head(DEFAULT_BUNDLE)


@pytest.fixture(scope="module")
def grades():
    return list(read_records(GradedSample, DEFAULT_CORPUS, "grades/served.jsonl"))[:600]


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "kinds.jsonl").write_text('{"name": "bebida", "families": {}, "sites": []}')
    (tmp_path / "texts").mkdir()
    texts = (
        WholeText(kind="bebida", tone="cómico", themes=[idea], name="X", text=f"{base} de {idea}.")
        for idea in ("miel", "pera", "sal", "menta", "humo", "rosa")
        for base in ("Vino", "Ron", "Té")
    )
    lines = "\n".join(text.model_dump_json() for text in texts)
    (tmp_path / "texts" / "small-families.jsonl").write_text(lines, "utf-8")
    return tmp_path


def loss(head, options, answer=1):
    return head([Lesson(head.encode(options), answer)]).item()


def assert_balanced_and_apart(task):
    for side in task.training, task.held_out:
        answers = Counter(question.answer for question in side)
        assert answers[0] == answers[1] > 0
    assert {q.group for q in task.training}.isdisjoint(q.group for q in task.held_out)


def test_order_matters_to_entailment_but_not_to_similarity_or_choice(head):
    a, b = "vino de miel", "un lobo muy gris"
    assert loss(head, entailment(a, b)) != pytest.approx(loss(head, entailment(b, a)))
    assert loss(head, similarity(a, b)) == pytest.approx(loss(head, similarity(b, a)))
    first, second = multiple_choice("bebida", a, b), multiple_choice("bebida", b, a)
    assert loss(head, first, 0) == pytest.approx(loss(head, second, 1))


def test_the_loss_adds_half_the_language_models(head):
    options = classification("Cerveza de miel.")
    tokens = torch.tensor(head.encode(options)[1])
    language = head.decoder(tokens, labels=tokens).loss
    chances = [torch.exp(0.5 * language - loss(head, options, answer)) for answer in (0, 1)]
    assert sum(chances).item() == pytest.approx(1, abs=1e-4)


def test_long_texts_are_cut_to_fit_between_the_new_tokens(head):
    [], [tokens] = head.encode(entailment("vino " * 500, "miel " * 500))
    size = head.decoder.config.vocab_size
    assert len(tokens) <= head.decoder.config.n_positions
    assert [token - size for token in tokens if token >= size - 3] == [-3, -2, -1]


def test_a_head_learns_what_carries_over_to_new_texts():
    def questions(*bases):
        pairs = product(bases, ("miel", "sangre"))
        return [Question((f"{b} de {taste}",), taste == "miel", b) for b, taste in pairs]

    training, held_out = questions("vino", "ron", "té", "licor") * 2, questions("sidra", "pan")
    task = Task(classification, training, held_out, baseline=bool, today=bool, epochs=8)
    judge = fine_tune(DEFAULT_BUNDLE, task, seed=0)
    assert [judge(*q.texts) for q in held_out] == [q.answer for q in held_out]


def test_no_wording_of_a_held_out_idea_is_learnt_from():
    texts = list(read_records(WholeText, DEFAULT_CORPUS, "texts/drinks-families.jsonl"))
    task = same_idea(texts, Random(0))
    assert_balanced_and_apart(task)
    seen = {text for question in task.training for text in question.texts}
    assert seen.isdisjoint(text for question in task.held_out for text in question.texts)
    assert task.today(texts[0].text, texts[0].text.replace("miel", "sal"))


def test_a_sheets_text_that_the_critic_learnt_from_is_not_held_out(grades):
    sheet = [each for each in read_graded(SHEET) if each.sample.plan][:300]
    sample = next(each.sample for each in sheet if each.grade == 1)
    learnt = GradedSample(plan=sample.plan, name=sample.name, text=sample.text, grade=1)
    task = best_candidate(DEFAULT_BUNDLE, [*grades, learnt], sheet, Random(0))
    assert_balanced_and_apart(task)
    assert not any(sample.text in text for q in task.held_out for text in q.texts)
    request, one, other = task.held_out[0].texts
    assert task.today(request, one, other) != task.today(request, other, one)


def test_the_guard_sees_a_wrong_theme_but_no_wrong_kind_or_tone(grades):
    task = answers_request(load_vocabulary(DEFAULT_BUNDLE), grades, Random(0))
    assert_balanced_and_apart(task)
    accuracy, *_ = balanced_accuracies(task.held_out, [task.today(*q.texts) for q in task.held_out])
    assert accuracy == pytest.approx(2 / 3, abs=0.02)


def test_always_saying_yes_scores_a_half():
    questions = [Question((), number % 5 > 0, str(number)) for number in range(20)]
    assert set(balanced_accuracies(questions, [True] * 20)) == {0.5}


def test_copies_within_a_group_do_not_narrow_the_interval():
    questions = [Question((), number % 2, str(number)) for number in range(30)]
    answers = [number % 3 > 0 for number in range(30)]
    once = balanced_accuracies(questions, answers)
    assert once.std() > 0.05
    assert balanced_accuracies(questions * 7, answers * 7) == pytest.approx(once)


def test_the_command_prints_every_judges_figures(corpus):
    printed = CliRunner().invoke(app, ["heads", "same-idea", "--corpus", str(corpus)]).stdout
    assert "as similarity: 24 questions to learn from, 12 held out in 2 groups" in printed
    assert re.findall(r"\| (\w+) +\| [\d.]+ \(", printed) == ["head", "baseline", "today"]


@pytest.mark.parametrize(
    ("task", "complaint"),
    [("screening", "--hatecheck"), ("best-candidate", "--grades"), ("answers-request", "too few")],
)
def test_a_task_without_its_data_is_refused(corpus, task, complaint):
    with pytest.raises(TrainingError, match=complaint):
        CliRunner().invoke(app, ["heads", task, "--corpus", str(corpus)], catch_exceptions=False)


def test_a_bundle_that_is_no_gpt2_is_refused(tmp_path):
    (folder := tmp_path / "lstm").mkdir()
    (folder / CONFIG).write_text('{"model_type": "lstm"}')
    write_manifest(folder, "lstm", kinds=["bebida"], data_hash="", recipe={}, scores={})
    with pytest.raises(TrainingError, match="not a GPT-2"):
        CliRunner().invoke(app, ["heads", "--model", str(folder)], catch_exceptions=False)
