"""How a taste steers planning and ranking, with no language model."""

from collections import Counter
from random import Random

import pytest

from model.bundle import DEFAULT_BUNDLE
from model.job import GOOD_SCORE, Candidate, Job
from model.loading import load_vocabulary
from model.orders import Decoding, Order, Text, Tone
from model.plan import Example
from model.planner import Planner
from model.screening import Screen
from model.taste import Taste


@pytest.fixture(scope="module")
def open_job():
    vocabulary = load_vocabulary(DEFAULT_BUNDLE)
    parts = vocabulary, Planner(vocabulary), Screen(DEFAULT_BUNDLE)
    return lambda weights, **order: Job(Order(seed=1, **order), "m", *parts, Taste(weights=weights))


def plans(open_job, weights, **order):
    job = open_job(weights, count=128, decoding=Decoding(candidates=1), **order)
    return [plan for [plan] in job.plan_round()]


def test_no_taste_takes_the_first_draw_and_no_randomness():
    rng, draws = Random(0), iter("abc")
    assert Taste.load(DEFAULT_BUNDLE).choose_idea(draws.__next__, rng) == "a"
    assert (next(draws), rng.random()) == ("b", Random(0).random())


def test_a_liked_tone_is_commoner_and_the_others_survive(open_job):
    tones = Counter(plan.tone for plan in plans(open_job, {"tone:cómico": 1}))
    assert 80 < tones[Tone.COMIC] < 120
    assert len(tones) == len(Tone)


def test_a_disliked_family_is_rarer(open_job):
    before, after = (
        sum(plan.family == "cerveza" for plan in plans(open_job, weights))
        for weights in ({}, {"family:cerveza": -0.6})
    )
    assert after < before / 3


def test_what_was_asked_for_is_planned_however_disliked(open_job):
    weights = {"tone:siniestro": -1, "base:sidra": -1, "word:sidra": -1}
    asked = plans(open_job, weights, tone=Tone.SINISTER, themes=("sidra",))
    assert {(plan.tone, plan.nouns["base"].singular) for plan in asked} == {
        (Tone.SINISTER, "sidra")
    }


@pytest.mark.parametrize(("score", "served"), [(3, "Liked"), (GOOD_SCORE - 0.1, "Sound")])
def test_taste_chooses_only_among_texts_that_the_critic_passes(open_job, score, served):
    job = open_job({"word:zumba": 5})
    [[plan, *_]] = job.plan_round()
    offers = [("Sound", "Sabe bien.", 4), ("Liked", "Zumba mucho.", score)]
    job.settle([[Candidate(plan, Example(plan.fields(), text, n), s) for n, text, s in offers]])
    assert [text.name for text in job.delivery.texts] == [served]


def test_ready_texts_of_a_liked_tone_come_first_and_none_is_lost():
    blank = {"kind": "bebida", "text": "", "model": "m", "plan": {}, "decoding": Decoding()}
    texts = [Text(name=str(n), tone=tone, **blank) for n, tone in enumerate([*Tone] * 20)]
    shuffled = list(Taste(weights={"tone:mágico": 0.6}).shuffled(texts, Random(0)))
    assert sorted(shuffled, key=lambda text: int(text.name)) == texts
    assert sum(text.tone is Tone.MAGICAL for text in shuffled[:20]) >= 10
