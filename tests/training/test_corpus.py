"""Holds the written corpus to its data card: schema, duplicates, length and spelling."""

import re
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from simplemma import is_known

from model.copy_index import MAX_OVERLAP, CopyIndex
from model.orders import JOKE, tones_of
from model.planner import Planner
from model.vocabulary import ROLES, Themes
from model.words import fold, sentences, words
from training.composer import Composer
from training.corpus import Corpus
from training.errors import TrainingError
from training.evaluation.systems import OUTSIDE_THEMES
from training.examples import composed, split
from training.patterns import parse, slots, wordings

# Right, but missing from the dictionary.
ACCEPTED = set(Path(__file__).with_name("accepted-words.txt").read_text("utf-8").split())
PRONOUNS = re.compile(r"(?:[mts]e|n?os)?(?:l[aeo]s?)?$")
RULES_TALK = re.compile(r"\d|tirada de salvación|puntos de (?:vida|golpe)|bonificador")


@pytest.fixture(scope="module")
def corpus():
    return Corpus.read()


@pytest.fixture(scope="module")
def everything_written(corpus):
    texts = [text for source in corpus.written() for text in source]
    for idea in corpus.ideas:
        texts += [*idea.makers, *idea.places]
        texts += (text for name in idea.names for text in wordings(parse(name)))
    texts += (text.name for text in corpus.texts)
    return [*texts, *(noun.singular for noun in corpus.nouns)]


def is_spelt_right(word):
    verb = PRONOUNS.sub("", word)
    return word in ACCEPTED or any(
        is_known(form, "es") for form in (word, verb, fold(verb)) if form
    )


def test_spelling(everything_written):
    assert not is_spelt_right("pocion")
    vocabulary = set(words(" ".join(everything_written)))
    assert sorted(word for word in vocabulary if not is_spelt_right(word)) == []


def test_no_dice_or_rules_talk(everything_written):
    assert [text for text in everything_written if RULES_TALK.search(text)] == []


def test_ideas_refer_to_what_exists(corpus):
    families = {kind.name: kind.families.keys() for kind in corpus.kinds}
    nouns = {noun.singular for noun in corpus.nouns}
    assert {site for kind in corpus.kinds for site in kind.sites} <= nouns
    for idea in corpus.ideas:
        assert set(idea.bases) - families[idea.kind] <= nouns, idea
        open_slots = slots(parse(idea.closing)) - {"base"}
        assert len(open_slots) <= 1, idea
        assert open_slots <= set(ROLES), idea
        assert all(slots(parse(name)) <= {"base", *open_slots} for name in idea.names), idea


def test_every_kind_has_ideas_in_every_tone(corpus):
    counts = Counter((idea.kind, idea.tone) for idea in corpus.ideas)
    assert all(counts[k.name, tone] >= 90 for k in corpus.kinds for tone in tones_of(k.name))


def test_lengths(corpus):
    for idea in corpus.ideas:
        most_sentences, most_words = (7, 32) if idea.kind == JOKE else (1, 23)
        assert all(len(sentences(text)) <= most_sentences for text in idea.closings), idea
        assert all(8 <= len(text.split()) <= most_words for text in idea.closings), idea
    assert [text for text in corpus.texts if not 15 <= len(words(text.text)) <= 55] == []


def test_no_duplicates(corpus):
    for keys in (
        [frozenset(idea.fixed_words) for idea in corpus.ideas],
        [(idea.kind, idea.cue) for idea in corpus.vocabulary.ideas],
        [text.text for text in corpus.texts],
        [noun.singular for noun in corpus.nouns],
    ):
        assert [key for key, count in Counter(keys).items() if count > 1] == []


def test_no_held_out_idea_is_a_rewording_of_a_seen_one(corpus):
    seen, held_out = split(corpus)
    assert len(seen.ideas) + len(held_out.ideas) == len(corpus.ideas)
    index = CopyIndex.build([idea.closings for idea in seen.ideas])
    assert max(index.overlap(idea.closings[0]) for idea in held_out.ideas) <= MAX_OVERLAP
    assert {t.themes[-1] for t in seen.texts}.isdisjoint(t.themes[-1] for t in held_out.texts)


def test_every_idea_can_be_composed(corpus):
    planner, composer, rng = Planner(corpus.vocabulary), Composer(corpus), Random(0)
    for idea in corpus.vocabulary.ideas:
        assert any(composer.compose(planner.plan(idea, Themes(), rng), rng) for _ in range(9)), idea


def test_an_idea_worded_for_the_other_gender_is_told_from_a_right_one(corpus):
    planner, composer, rng = Planner(corpus.vocabulary), Composer(corpus), Random(0)
    nouns = {noun.singular: noun for noun in corpus.nouns}
    idea = next(i for i in corpus.vocabulary.ideas if ("base", False, "lo vigila") in i.gendered)
    tower, castle = (planner.plan(idea, Themes([nouns[w]]), rng) for w in ("torre", "castillo"))
    text, _ = composer.compose(castle, rng)
    assert tower.disagrees_with(text)
    assert not castle.disagrees_with(text)


def test_a_name_borrowed_from_another_idea_is_told_from_a_written_one(corpus):
    planner, composer, rng = Planner(corpus.vocabulary), Composer(corpus), Random(0)
    plans = (planner.plan(idea, Themes(), rng) for idea in corpus.vocabulary.ideas[::20])
    texts = [(plan, *written) for plan in plans if (written := composer.compose(plan, rng))]
    assert len(texts) > 250
    assert not any(plan.is_misnamed(name, text) for plan, text, name in texts)
    assert all(plan.is_misnamed("El Telégrafo", text) for plan, text, _ in texts)


def test_composed_texts_are_seeded_and_hold_no_markup(corpus):
    first, second = (list(islice(composed(corpus, 0.2, Random(1)), 300)) for _ in range(2))
    assert first == second
    assert not set("".join(example.text + example.name for example in first)) & set("[]{}<>/")


def test_outside_themes_are_outside(corpus, everything_written):
    outside = OUTSIDE_THEMES.read_text("utf-8").split()
    assert [word for word in outside if not corpus.vocabulary.look_up([word]).unknown] == []
    assert set(words(" ".join(everything_written))) & set(words(" ".join(outside))) == set()


def test_a_bad_line_is_named(tmp_path):
    lines = '\ufeff{"name": "bebida", "families": {}, "sites": []}\r\n\r\n{"name": "comida"}\r\n'
    (tmp_path / "kinds.jsonl").write_text(lines, "utf-8")
    with pytest.raises(TrainingError, match=r"kinds.jsonl, line 3: families: Field required"):
        Corpus.read(tmp_path)
