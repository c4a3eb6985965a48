"""Explanations of the shipped bundle's texts, against `transformers` on the same weights."""

import json
import shutil

import pytest
import torch
from transformers import GPT2LMHeadModel

from model import bundle
from model.engine.devices import EXACT_CPU
from model.explainer import OTHERS
from model.loading import load_tokenizer
from model.orders import Decoding, Method, Order
from model.plan import END, NAME, QUOTE, START, TEXT
from model.words import words
from model.writer import STAND_IN, Writer

TOKENIZER = load_tokenizer(bundle.DEFAULT_BUNDLE)
FEW = Decoding(candidates=2, guards=False)


@pytest.fixture(scope="module")
def writer():
    return Writer(bundle.DEFAULT_BUNDLE, EXACT_CPU)


@pytest.fixture(scope="module")
def reference():
    return GPT2LMHeadModel.from_pretrained(bundle.DEFAULT_BUNDLE, dtype=torch.float32).eval()


def explain(writer, **order):
    [text] = writer.explain(Order(**{"seed": 1, "decoding": FEW, **order}))
    return text


def spell(steps):
    return TOKENIZER.decode([step.chosen.id for step in steps], skip_special_tokens=False)


def assert_agrees(reference, text):
    prompt, written = TOKENIZER.encode(text.prompt).ids, [step.chosen.id for step in text.steps]
    logits = reference(torch.tensor([prompt + written])).logits[0, len(prompt) - 1 : -1].detach()
    for step, expected in zip(text.steps, logits.softmax(-1), strict=True):
        for token in (step.chosen, *step.others):
            assert token.probability == pytest.approx(expected[token.id].item(), rel=2e-3)
        expected[step.chosen.id] = 0
        likeliest = expected.topk(OTHERS).values.tolist()
        assert [token.probability for token in step.others] == pytest.approx(likeliest, rel=2e-3)


@pytest.mark.parametrize("method", list(Method))
def test_probabilities_are_those_of_transformers_whatever_the_decoding(writer, reference, method):
    decoding = FEW.model_copy(update={"method": method, "temperature": 0.5, "top_k": 3})
    text = explain(writer, decoding=decoding, prefix="Este vino")
    assert_agrees(reference, text)
    assert text.prompt.endswith(f"{TEXT} este vino")
    body, name = spell(text.steps).removesuffix(END).split(NAME)
    assert (words(f"este vino{body}"), words(name)) == (words(text.text), words(text.name))


def test_explaining_changes_no_text_and_each_has_its_own_steps():
    writer, order = Writer(bundle.DEFAULT_BUNDLE, "cpu"), Order(seed=3, count=5)
    [delivery] = writer.write([order])
    for text, explained in zip(delivery.texts, writer.explain(order), strict=True):
        assert dict(text).items() < dict(explained).items()
        written = spell(explained.steps).removesuffix(END).replace(NAME, "")
        assert words(written) == words(f"{text.text} {text.name}")


@pytest.mark.parametrize(
    ("name", "spelt", "stand_in"),
    [("Zorvath", "zorvath", None), ("ñ" * 33, STAND_IN.strip(), STAND_IN.strip())],
    ids=["short", "long"],
)
def test_a_players_name_is_forced_as_the_model_read_it(writer, reference, name, spelt, stand_in):
    text = explain(writer, themes=[name], decoding=Decoding())
    assert_agrees(reference, text)
    assert text.stand_in == stand_in
    assert name.lower() in words(f"{text.text} {text.name}")
    assert f"{QUOTE} {spelt}" in text.prompt
    forced = spell(step for step in text.steps if step.forced)
    assert forced == f" {spelt}" * spell(text.steps).count(QUOTE) != ""


def test_a_letter_split_between_tokens_is_legible(writer):
    text = explain(writer, themes=["Łuk"], decoding=Decoding())
    pieces = "|".join(step.chosen.piece for step in text.steps)
    assert r"\xc5|…ł" in pieces


def test_a_bundle_that_reads_no_plans_shows_none(reference, tmp_path):
    folder = shutil.copytree(bundle.DEFAULT_BUNDLE, tmp_path / "bundle")
    manifest = json.loads((folder / bundle.MANIFEST).read_bytes()) | {"reads_plans": False}
    (folder / bundle.MANIFEST).write_text(json.dumps(manifest))
    text = explain(Writer(folder, EXACT_CPU), themes=["Zorvath"])
    assert_agrees(reference, text)
    assert (text.prompt, text.stand_in) == (START, None)
    assert not any(step.forced for step in text.steps)
