"""Bits per character on unseen text, by which models compare whatever their tokenizers."""

import math
from collections.abc import Sequence
from itertools import islice
from random import Random

import torch
from tokenizers import Tokenizer
from transformers import GPT2LMHeadModel

from model.plan import Example
from training.corpus import Corpus
from training.errors import TrainingError
from training.examples import composed, whole_example
from training.tokenizing import encode
from training.trainer import SummedLoss

_COMPOSED_EXAMPLES = 400


def held_out_sets(
    seen: Corpus, held_out: Corpus, seed: int, *, reads_plans: bool = True
) -> dict[str, list[Example]]:
    """Each sort of text that training with this seed did not see, if there is any."""
    if reads_plans:
        sets = {"unseen_texts": [whole_example(seen, text) for text in held_out.texts]}
        for name, part in (("unseen_ideas", held_out), ("seen_ideas_in_new_texts", seen)):
            fresh = composed(part, 0, Random(seed + 1)) if part.ideas else []
            sets[name] = list(islice(fresh, _COMPOSED_EXAMPLES))
    else:
        sets = {"unseen_texts": [Example({}, text.text, text.name) for text in held_out.texts]}
    return {name: examples for name, examples in sets.items() if examples}


@torch.no_grad()
def bits_per_character(
    model: GPT2LMHeadModel, tokenizer: Tokenizer, examples: Sequence[Example]
) -> float:
    """Leaves the model in evaluation mode. Examples longer than its context do not count."""
    loss = SummedLoss(model).eval()
    nats = characters = 0.0
    for example, sequence in zip(examples, encode(tokenizer, examples), strict=True):
        if len(sequence.tokens) <= model.config.n_positions:
            nats += loss([sequence]).item()
            characters += len(example.text) + len(example.name)
    if not characters:
        raise TrainingError("No held-out text fits the model's context")
    return nats / characters / math.log(2)
