"""From a real database to a taste, with composed texts in place of served ones."""

import sqlite3
from contextlib import closing
from random import Random
from statistics import correlation

import pytest

from benchmarks.ballots import write_votes
from model.taste import Taste
from model.words import words
from training.database import DATABASE
from training.errors import TrainingError
from training.retraining import ratings as reading
from training.retraining.held_out import contest, favour, held_out_favour
from training.retraining.ratings import Rating, read_ratings, total_weight
from training.retraining.taste_fitting import fit_taste, rated_features


def is_comic(drink):
    return drink.fields["tone"] == "cómico"


def change(home, script):
    with closing(sqlite3.connect(home / DATABASE)) as database:
        database.executescript(script)


def rate(drinks, likes, wrong_share=0.2, seed=0):
    rng = Random(seed)
    return [
        Rating(
            voter=n % 25, liked=likes(each) != (rng.random() < wrong_share), weight=1, example=each
        )
        for n, each in enumerate(drinks)
    ]


def against_no_taste(ratings, corpus):
    features = rated_features(ratings, corpus.vocabulary)
    return contest(ratings, favour(Taste(), features), held_out_favour(ratings, features))


def test_only_votes_that_may_be_used_are_read(home, drinks):
    write_votes(home, drinks[:5], [(n, n, n == 0) for n in range(5)])
    change(
        home,
        """UPDATE players SET trains = 0 WHERE player = 1;
        DELETE FROM votes WHERE player = 2;
        UPDATE requests SET typed_at = 1 WHERE id = 3;
        UPDATE texts SET status = 'hidden' WHERE id = 4""",
    )
    assert read_ratings(home) == [Rating(voter=0, liked=True, weight=1, example=drinks[0])]


def test_a_removal_is_a_heavy_dislike_that_replaces_the_votes(home, drinks):
    write_votes(home, drinks[:1], [(0, 0, True)])
    change(
        home,
        """UPDATE texts SET status = 'removed';
        INSERT INTO verdicts (id, text_id, decision, player, decided_at)
        VALUES (1, 0, 'removed', 0, 0);
        INSERT INTO cases (text_id, community, matched, hides, opened_at, verdict_id)
        VALUES (0, x'00', '[]', 1, 0, 1)""",
    )
    assert read_ratings(home) == [Rating(voter=0, liked=False, weight=3, example=drinks[0])]


def test_a_flood_weighs_no_more_than_the_cap_and_crowds_nobody_out(home, drinks, monkeypatch):
    monkeypatch.setattr(reading, "MOST_RATINGS", 600)
    flood = [(1, n, True) for n in range(10, 5000)]
    write_votes(home, drinks * 10, [*((0, n, False) for n in range(10)), *flood])
    ratings = read_ratings(home)
    assert total_weight(rating for rating in ratings if rating.liked) == 50
    assert total_weight(rating for rating in ratings if not rating.liked) == 10


def test_reading_neither_waits_for_a_write_nor_sees_it(home, drinks):
    write_votes(home, drinks[:1], [(0, 0, True)])
    with closing(sqlite3.connect(home / DATABASE)) as bot:
        bot.execute("DELETE FROM votes")
        assert len(read_ratings(home)) == 1
        bot.commit()
    assert read_ratings(home) == []


def test_a_damaged_database_is_named(home):
    home.mkdir()
    (home / DATABASE).write_text("not a database" * 20)
    with pytest.raises(TrainingError, match=DATABASE):
        read_ratings(home)


@pytest.mark.parametrize(
    ("likes", "feature", "sign"),
    [
        (is_comic, "tone:cómico", 1),
        (lambda drink: not drink.fields["base"].endswith("cerveza"), "family:cerveza", -1),
        (lambda drink: len(words(drink.text)) <= 40, "length:over 40 words", -1),
        (lambda drink: "que" in words(drink.text), "word:que", 1),
    ],
)
def test_a_hidden_taste_is_found_through_the_noise(corpus, drinks, likes, feature, sign):
    ratings = rate(drinks, likes)
    features = rated_features(ratings, corpus.vocabulary)
    taste = fit_taste(ratings, features)
    assert taste.weights[feature] * sign > 0.3
    assert correlation(list(map(taste.of, features)), list(map(likes, drinks))) > 0.85


def test_a_real_taste_foresees_held_out_votes_and_its_opposite_loses(corpus, drinks):
    ratings = rate(drinks, is_comic)
    assert against_no_taste(ratings, corpus).is_gain
    features = rated_features(ratings, corpus.vocabulary)
    opposite = favour(Taste(weights={"tone:cómico": -0.6}), features)
    assert contest(ratings, favour(Taste(), features), opposite).is_loss


@pytest.mark.parametrize("likes", [lambda _: True, lambda drink: len(drink.text) % 2 == 0])
def test_votes_that_follow_no_feature_are_no_gain(corpus, drinks, likes):
    assert not against_no_taste(rate(drinks[:200], likes, wrong_share=0), corpus).is_gain


def test_one_voter_alone_is_no_gain(corpus, drinks):
    lone = [r.model_copy(update={"voter": 0}) for r in rate(drinks[:200], is_comic, wrong_share=0)]
    result = against_no_taste(lone, corpus)
    assert result.new > result.old + 0.15
    assert not result.is_gain
