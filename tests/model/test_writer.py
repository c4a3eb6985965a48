"""The shipped bundle at work."""

import json
import shutil

import pytest

from model import bundle
from model.errors import BundleError, DeviceError
from model.loading import load_vocabulary
from model.orders import Avoid, Creativity, Decoding, Delivery, HouseRules, Method, Order, Tone
from model.words import fold, sentences, words
from model.writer import Writer
from training.corpus import Corpus

NOTHING = Delivery(texts=[])


@pytest.fixture(scope="module")
def writer():
    return Writer(bundle.DEFAULT_BUNDLE, "cpu")


def write(writer, **order):
    texts = writer.write([Order(**{"seed": 1, **order})])[0].texts
    assert len(texts) == order.get("count", 1)
    return texts


@pytest.mark.parametrize("kind", ["bebida", "comida", "planta", "criatura", "lugar"])
def test_texts_are_whole_named_and_different(writer, kind):
    texts = write(writer, kind=kind, count=4, tone=Tone.SINISTER)
    assert len({text.name for text in texts}) == 4
    for text in texts:
        assert 20 <= len(words(text.text)) <= 50
        assert text.name[0].isupper()
        assert all(part[0].isupper() and part[-1] in ".!?" for part in sentences(text.text))
        assert (text.kind, text.tone, text.model) == (kind, Tone.SINISTER, writer.manifest.id)
        assert text.plan["kind"] == kind
        assert text.decoding.temperature is not None


def test_a_seed_gives_the_same_texts_whoever_shares_the_batch(writer):
    order = Order(seed=7, count=2)
    [alone] = writer.write([order])
    other, together = writer.write([Order(seed=8, themes=("lobo",)), order])
    assert together == alone
    assert other.texts[0] not in alone.texts


@pytest.mark.parametrize(
    ("themes", "stems"),
    [
        (("dragones",), ["dragon"]),
        (("pirata", "canela", "venganza"), ["pirata", "canela", "venganza"]),
        (("saxofón",), ["saxofon"]),
        (("ñ" * 33,), ["ñ" * 33]),
    ],
)
def test_themes_are_carried(writer, themes, stems):
    for text in write(writer, themes=themes, count=2):
        assert all(stem in fold(f"{text.name} {text.text}") for stem in stems)


def test_a_proper_name_keeps_its_spelling(writer):
    assert "Do'Urden" in write(writer, themes=("Do'Urden",))[0].text


@pytest.mark.parametrize("opening", ["Los enanos", "Un licor de", "En Villa McLeod <titulo>,"])
def test_opening_words_are_continued(writer, opening):
    assert write(writer, prefix=opening)[0].text.startswith(f"{opening} ")


def test_highest_creativity_inherits_no_closing(writer):
    written = {text.lower() for wordings in Corpus.read().written() for text in wordings}
    for text in write(writer, count=6, creativity=Creativity.HIGH):
        assert "idea" not in text.plan
        assert sentences(text.text)[-1].lower() not in written


@pytest.mark.parametrize("method", list(Method))
def test_every_method_writes(writer, method):
    [text] = write(writer, decoding=Decoding(method=method, candidates=2))
    assert text.decoding.method is method


def test_nothing_is_served_when_nothing_passes(writer):
    gibberish = Decoding(temperature=10, top_k=0, min_p=0, candidates=1)
    assert writer.write([Order(seed=1, decoding=gibberish)]) == [NOTHING]


def test_an_opening_longer_than_the_context_is_no_error(writer):
    assert writer.write([Order(seed=1, prefix="🍺" * 120, decoding=Decoding(candidates=1))]) == [
        NOTHING
    ]


def test_unknown_kinds_and_devices_are_named(writer):
    with pytest.raises(ValueError, match="'nave'"):
        writer.write([Order(kind="nave")])
    with pytest.raises(DeviceError, match="'tpu'"):
        Writer(bundle.DEFAULT_BUNDLE, "tpu")


def test_missing_damaged_and_newer_bundles_are_refused(tmp_path):
    folder = tmp_path / "bundle"
    with pytest.raises(BundleError, match="No model bundle"):
        Writer(folder)

    shutil.copytree(bundle.DEFAULT_BUNDLE, folder)
    (folder / bundle.WEIGHTS).write_bytes(b"cut short")
    with pytest.raises(BundleError, match=bundle.WEIGHTS):
        Writer(folder)

    (folder / bundle.MANIFEST).write_text(json.dumps({"format": bundle.FORMAT + 1, "new": 1}))
    with pytest.raises(BundleError, match="newer release"):
        Writer(folder)


def test_the_shipped_bundle_is_small_and_holds_no_pickle():
    files = list(bundle.DEFAULT_BUNDLE.iterdir())
    assert sum(file.stat().st_size for file in files) <= 30_000_000
    assert {file.suffix for file in files} == {".json", ".safetensors"}


def test_what_was_served_is_avoided(writer):
    first = write(writer, count=3)
    again = write(writer, count=3, avoid=Avoid().adding(first))
    assert len({text.name for text in first + again}) == 6
    assert len({text.idea for text in first + again}) == 6
    assert len({text.base for text in again}) == 3


def test_a_last_fresh_idea_that_cannot_be_served_gives_way_to_used_ones(writer):
    [first] = write(writer, tone=Tone.COMIC)
    cues = {idea.cue for idea in load_vocabulary(bundle.DEFAULT_BUNDLE).ideas}
    blocked = HouseRules(blocked=tuple(first.idea.split()))
    avoid = Avoid(ideas=cues - {first.idea})
    assert write(writer, tone=Tone.COMIC, avoid=avoid, house=blocked)[0].idea != first.idea


def test_a_joke_has_its_protagonist_and_goes_on_from_its_opening(writer):
    [themed] = write(writer, kind="chiste", themes=("enanos",))
    [opened] = write(writer, kind="chiste", prefix="Entra un orco en una taberna")
    assert (themed.base, opened.base) == ("enano", "orco")
    assert "enano" in words(themed.text)
    assert opened.text.startswith("Entra un orco en una taberna")
    assert set(opened.idea.split()) <= set(words(opened.text))


def test_family_mode_has_no_alcohol_and_nothing_sinister(writer):
    texts = write(writer, count=12, house=HouseRules(family=True))
    assert {text.family for text in texts} <= {"infusion", "pocion", "refresco"}
    assert Tone.SINISTER not in {text.tone for text in texts}


def test_a_blocked_word_is_never_served(writer):
    order = Order(seed=1, themes=("lobo",), house=HouseRules(blocked=("lobo",)))
    assert writer.write([order]) == [NOTHING]


def test_a_base_leaves_the_themes_free(writer):
    [text] = write(writer, kind="lugar", base="posada", themes=("pirata",))
    assert text.base == "posada"
    assert "pirata" in f"{text.name} {text.text}".lower()
