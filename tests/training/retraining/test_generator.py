"""What rated texts teach the generator."""

from dataclasses import replace
from random import Random

import torch
from transformers import GPT2Config, GPT2LMHeadModel

from model.writer import Writer
from training.retraining.lessons import rated_examples
from training.retraining.preference import PreferenceLoss
from training.retraining.ratings import Rating
from training.tokenizing import Encoded
from training.trainer import SummedLoss


def test_texts_go_by_their_balance_and_no_vote_brings_in_a_broken_one(built, drinks):
    judge = Writer(built)
    scores = judge.appraise(drinks[:10])
    liked, contested, disliked = sorted(drinks[:10], key=lambda d: -scores[drinks.index(d)])[:3]
    broken = replace(liked, text=" ".join(Random(0).sample(liked.text.split(), 20)) + ". Y el la.")
    votes = [
        (liked, True),
        (broken, True),
        (contested, True),
        (contested, False),
        (disliked, False),
    ]
    ratings = [Rating(voter=0, liked=vote, weight=1, example=text) for text, vote in votes]
    assert rated_examples(ratings, judge, Random(0)) == ([liked], [disliked])


def test_the_preference_loss_parts_a_liked_text_from_a_disliked_one_once():
    torch.manual_seed(0)
    shape = {"vocab_size": 8, "n_embd": 8, "n_layer": 1, "n_head": 1, "n_positions": 8}
    model = GPT2LMHeadModel(GPT2Config(**shape, bos_token_id=0, eos_token_id=0)).eval()
    liked, disliked, other = ([Encoded([0, token, token], 1)] for token in (1, 2, 3))
    plain, objective = SummedLoss(model), PreferenceLoss(model, liked, disliked)
    before = plain(liked).item(), plain(disliked).item()

    (objective(other) - plain(other)).backward()
    torch.optim.SGD(model.parameters(), 0.1).step()
    assert plain(liked) < before[0]
    assert plain(disliked) > before[1]
    assert objective(other) == plain(other)
