"""The usual way to write one text, for comparison with a whole request to the bot."""

import time
from statistics import median

from benchmarks.figures import Figure

NEW_TOKENS = 60


def gpt2_small_with_beams() -> list[Figure]:
    """The weights are random, which changes nothing in the time."""
    import torch
    from transformers import GPT2Config, GPT2LMHeadModel

    from training.recipe import read_recipe

    vocabulary = read_recipe("baseline").shape.vocabulary
    config = GPT2Config(vocab_size=vocabulary, bos_token_id=0, eos_token_id=None)
    model = GPT2LMHeadModel(config).eval()
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        model.generate(torch.tensor([[0]]), num_beams=16, max_new_tokens=NEW_TOKENS)
        seconds.append(time.perf_counter() - start)
    return [Figure("One text from GPT-2 small with 16 beams", 1000 * median(seconds), "ms")]
