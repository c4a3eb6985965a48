"""How the time to learn a taste grows with the votes. The rest of a run does not depend on them."""

import time
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.ballots import write_votes
from benchmarks.figures import Figure
from training.corpus import Corpus
from training.examples import composed
from training.retraining.held_out import held_out_favour
from training.retraining.ratings import read_ratings
from training.retraining.taste_fitting import fit_taste, rated_features

SIZES = (10_000, 100_000, 1_000_000)
VOTES_A_TEXT = 4
# So few that most votes are past their voter's cap, and the reader has to go through them all.
VOTERS = 96


def seconds_to_learn() -> list[Figure]:
    corpus, rng = Corpus.read(), Random(0)
    examples = list(islice(composed(corpus, 0, rng), 10_000))
    figures = []
    for size in SIZES:
        texts = rng.choices(examples, k=size // VOTES_A_TEXT)
        ballots = ((n % VOTERS, n // VOTES_A_TEXT, rng.random() < 0.6) for n in range(size))
        with TemporaryDirectory() as home:
            write_votes(Path(home), texts, ballots)
            start = time.process_time()
            ratings = read_ratings(Path(home))
        features = rated_features(ratings, corpus.vocabulary)
        read = time.process_time()
        held_out_favour(ratings, features)
        fit_taste(ratings, features)
        figures += [
            Figure(f"Retraining: reading and features, {size:,} votes", read - start, "s"),
            Figure(f"Retraining: fitting, {size:,} votes", time.process_time() - read, "s"),
        ]
    return figures
