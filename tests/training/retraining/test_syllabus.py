import shutil
from dataclasses import replace

import pytest

from model import bundle
from model.loading import load_vocabulary
from training.corpus import WrittenIdea
from training.errors import TrainingError
from training.retraining import syllabus as matching
from training.retraining.syllabus import Syllabus


def with_idea(corpus, closing):
    idea = WrittenIdea(**corpus.ideas[0].model_dump() | {"closing": closing})
    return replace(corpus, ideas=[*corpus.ideas, idea], own=frozenset([idea])), idea


def test_learnt_ideas_keep_their_cues_though_the_corpus_would_now_give_others(corpus, built):
    learnt = {idea.cue for idea in load_vocabulary(built).ideas}
    assert not learnt <= {idea.cue for idea in corpus.vocabulary.ideas}
    syllabus = Syllabus.of(corpus, built)
    assert {idea.cue for idea in syllabus.whole.vocabulary.ideas} == learnt
    assert not syllabus.imports


def test_an_import_is_new_though_it_shares_a_learnt_setting(corpus, built):
    grown, idea = with_idea(corpus, "los patos del estanque exigen su parte cada martes.")
    syllabus = Syllabus.of(grown, built)
    assert syllabus.new.ideas == [idea]
    assert syllabus.new.vocabulary.ideas[0] == syllabus.whole.vocabulary.ideas[-1]
    assert syllabus.imports


def test_too_many_imports_are_refused(corpus, built, monkeypatch):
    monkeypatch.setattr(matching, "MOST_NEW_IDEAS", 0)
    with pytest.raises(TrainingError, match="taberna-train build"):
        Syllabus.of(with_idea(corpus, "los patos exigen su parte.")[0], built)


def test_another_corpus_is_refused(corpus, built):
    with pytest.raises(TrainingError, match="--corpus"):
        Syllabus.of(replace(corpus, ideas=corpus.ideas[:50]), built)


def test_a_model_that_reads_no_plans_is_refused(corpus, built, tmp_path):
    manifest = bundle.read_manifest(built).model_copy(update={"reads_plans": False})
    folder = shutil.copytree(built, tmp_path / "joined")
    (folder / bundle.MANIFEST).write_text(manifest.model_dump_json())
    with pytest.raises(TrainingError, match="without plans"):
        Syllabus.of(corpus, folder)
