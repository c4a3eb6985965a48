"""`retrain` and `models` on the shipped weights, with very little training and sampling."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from benchmarks.ballots import write_votes
from model import bundle
from model.loading import load_copy_index, load_usage, load_vocabulary
from model.orders import Tone
from model.plan import Example
from model.registry import Lineup, Registry, RegistryError
from model.taste import Taste
from training.cli import app
from training.database import DATABASE
from training.errors import TrainingError
from training.own_corpus import OwnCorpus, OwnText
from training.retraining import candidate, gate, lessons, taste_fitting
from training.retraining.ratings import read_frozen
from training.retraining.verdict import Check, Verdict


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setattr(lessons, "LEAST_REVISION", 16)
    monkeypatch.setattr(lessons, "MOST_RATED", 4)
    monkeypatch.setattr(lessons, "EXAMPLES_PER_NEW_IDEA", 2)
    monkeypatch.setattr(candidate, "SCORED_EXAMPLES", 3)
    monkeypatch.setattr(gate, "SERVED_TEXTS", 2)
    monkeypatch.setattr(taste_fitting, "SWEEPS", 5)
    # Two texts cannot measure a share.
    monkeypatch.setattr(gate, "SLACKS", dict.fromkeys(gate.SLACKS, 1))


@pytest.fixture
def registry(home, built):
    registry = Registry(home)
    registry.promote(registry.add(built))
    return registry


@pytest.fixture
def retrain(corpus_folder, registry):
    return lambda *options: run("retrain", f"--corpus={corpus_folder}", *options)


@pytest.fixture
def votes(home, drinks):
    """Ten players who like comic drinks."""
    ballots = [
        (n % 10, n, each.fields["tone"] == Tone.COMIC) for n, each in enumerate(drinks[:200])
    ]
    write_votes(home, drinks, ballots)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_a_taste_is_promoted_and_withdrawn_votes_leave_the_next_run(home, registry, retrain, votes):
    origin = registry.state().active
    told = retrain().stdout
    first = registry.active()
    assert f"{first.name} is better than {origin}" in told
    assert "tone cómico (+" in told
    assert Taste.load(first).weights["tone:cómico"] > 0.5
    assert len(read_frozen(first)) == 200
    assert bundle.verify(first).files[bundle.WEIGHTS] != bundle.file_digest(
        registry.folder(origin) / bundle.WEIGHTS
    )

    with closing(sqlite3.connect(home / DATABASE)) as database, database:
        database.execute("UPDATE players SET trains = 0 WHERE player = 3")
    assert "is no better than" in retrain("--trial", 0.25).stdout
    second = registry.folder(registry.names()[-1])
    assert registry.lineup() == Lineup(first, second, 0.25)
    assert len(read_frozen(second)) == 180
    assert bundle.read_manifest(second).parent == origin


def test_a_damaged_generator_is_kept_but_not_promoted(registry, retrain, votes, monkeypatch):
    reckless = candidate.SCHEDULE.model_copy(update={"learning_rate": 3e-3})
    monkeypatch.setattr(candidate, "SCHEDULE", reckless)
    before = registry.state()
    result = retrain()
    assert result.exit_code == 1
    assert "failed the gate" in result.stdout
    assert registry.state() == before
    failures = Verdict.read(registry.folder(registry.names()[-1])).failures
    assert "bits per character, seen ideas in new texts" in failures


def test_imports_alone_are_reason_to_retrain(home, corpus, registry, retrain):
    closing_sentence = "los ornitorrincos del estanque exigen su parte cada martes."
    idea = corpus.ideas[0].model_copy(update={"closing": closing_sentence})
    text = f"Un ponche espeso que huele a lodo tibio. {closing_sentence.capitalize()}"
    own = OwnCorpus(home)
    with own.lock():
        own.add(
            "bebida", [OwnText(kind="bebida", tone=idea.tone, name="Pato", text=text, idea=idea)]
        )

    assert "needs 150 more" in retrain().stderr
    kept = registry.folder(registry.names()[-1])
    assert "ornitorrincos" in load_vocabulary(kept).ideas[-1].cue
    assert load_copy_index(kept).overlap(text) == 1
    assert not load_usage(kept).count_unseen(Example({}, text, "Pato"), size=1)
    assert Verdict.read(kept).gains
    # Two examples cannot teach an idea, and the gate has to notice.
    assert Verdict.read(kept).failures == ["your ideas learnt"]


def test_too_few_votes_are_counted_under_the_cap(home, drinks, registry, retrain):
    write_votes(home, drinks, [*((0, n, True) for n in range(500)), (1, 0, False)])
    with pytest.raises(TrainingError, match=r"51 votes count .* needs 99 more"):
        retrain()


def test_an_interrupted_run_changes_nothing(home, retrain, votes, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(gate, "compare", interrupt)
    before = {path: path.stat().st_mtime_ns for path in (home / "models").rglob("*")}
    assert retrain().exit_code != 0
    assert {path: path.stat().st_mtime_ns for path in (home / "models").rglob("*")} == before


def test_models_are_tried_promoted_rolled_back_and_removed(home, built):
    name, registry = bundle.read_manifest(built).id, Registry(home)
    run("models", "trial", built, "--share", 0.1)
    [row] = (line for line in run("models").stdout.splitlines() if name in line)
    assert "on trial, 10%" in row
    assert run("models", "end-trial").stdout == "shipped is active.\n"
    assert run("models", "promote", name).stdout == f"{name} is active.\n"
    assert registry.active() == registry.folder(name)
    assert run("models", "rollback").stdout == "shipped is active.\n"
    run("models", "remove", name)
    with pytest.raises(RegistryError, match="No model"):
        run("models", "promote", name)


def test_a_failed_candidate_is_served_only_by_force(home, built, tmp_path):
    folder, registry = shutil.copytree(built, tmp_path / "failed"), Registry(home)
    check = Check(name="distinct names", active=1, candidate=0, has_passed=False)
    Verdict(against="older", checks=[check], gains=[]).save(folder)
    name = registry.add(folder)
    for command in "promote", "trial":
        with pytest.raises(TrainingError, match="distinct names; --force"):
            run("models", command, name)
    assert "failed" in run("models", "list").stdout
    run("models", "promote", name, "--force")
    assert registry.state().active == name
