import shutil
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from model import bundle
from model.loading import load_vocabulary
from training.bundling import write_manifest
from training.corpus import DEFAULT_CORPUS, Corpus, WrittenIdea, read_records
from training.examples import composed


@pytest.fixture(scope="package")
def corpus_folder(tmp_path_factory):
    """A small cut of the drinks."""
    folder = tmp_path_factory.mktemp("corpus")
    cuts = {"kinds": 1, "texts/drinks-plain": 200}
    for name in ("nouns", "traits", "frames/bebida", *cuts):
        target = folder / f"{name}.jsonl"
        target.parent.mkdir(exist_ok=True)
        with (DEFAULT_CORPUS / f"{name}.jsonl").open("rb") as lines:
            target.write_bytes(b"".join(islice(lines, cuts.get(name))))
    learnt = {(idea.makers, idea.places) for idea in load_vocabulary(bundle.DEFAULT_BUNDLE).ideas}
    written = read_records(WrittenIdea, DEFAULT_CORPUS, "ideas/bebida.jsonl")
    ideas = [idea for idea in written if (idea.makers, idea.places) in learnt]
    (folder / "ideas").mkdir()
    lines = (idea.model_dump_json() for idea in Random(0).sample(ideas, 150))
    (folder / "ideas" / "bebida.jsonl").write_text("\n".join(lines), "utf-8")
    return folder


@pytest.fixture(scope="package")
def corpus(corpus_folder):
    return Corpus.read(corpus_folder)


@pytest.fixture(scope="package")
def drinks(corpus):
    return list(islice(composed(corpus, 0, Random(0)), 500))


@pytest.fixture(scope="package")
def built(corpus, tmp_path_factory):
    """The shipped model, as if it had been built from the small corpus."""
    folder = tmp_path_factory.mktemp("built") / "bundle"
    shutil.copytree(bundle.DEFAULT_BUNDLE, folder, ignore=shutil.ignore_patterns(bundle.MANIFEST))
    settings = {(idea.makers, idea.places) for idea in corpus.ideas}
    ideas = tuple(i for i in load_vocabulary(folder).ideas if (i.makers, i.places) in settings)
    vocabulary = replace(corpus, ideas=[]).vocabulary.model_copy(update={"ideas": ideas})
    (folder / bundle.VOCABULARY).write_text(vocabulary.model_dump_json(), "utf-8")
    write_manifest(folder, "small", kinds=["bebida"], data_hash="", recipe={}, scores={})
    return folder
