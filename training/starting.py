"""The model that a recipe starts from, with its tokenizer and its examples."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from transformers import GPT2Config, GPT2LMHeadModel

from model.engine.lstm import EMBEDDING_SPREAD, Lstm, Sizes
from model.engine.word_pairs import Pairs
from model.plan import END, START, Example
from training import progress
from training.corpus import Corpus
from training.errors import TrainingError
from training.examples import make_examples
from training.pretrained import load_pretrained
from training.recipe import LstmShape, Recipe, Shape
from training.tokenizing import encode, tokenizer_sample, train_tokenizer, train_word_tokenizer
from training.word_vectors import read_vectors


class Start(NamedTuple):
    model: GPT2LMHeadModel | Lstm | Pairs
    """Pairs are counted here, and have no more to learn."""
    tokenizer: Tokenizer
    examples: list[Example]


def starting_point(recipe: Recipe, corpus: Corpus) -> Start:
    torch.manual_seed(recipe.seed)
    shape = recipe.shape or recipe.lstm or recipe.counts
    if shape is None:
        # Before the examples, so that a base that will not do fails at once.
        return Start(*load_pretrained(str(recipe.base)), _examples(recipe, corpus))
    examples = _examples(recipe, corpus)
    if isinstance(shape, Shape):
        tokenizer = train_tokenizer(tokenizer_sample(examples), shape.vocabulary)
        return Start(_new_gpt2(shape, tokenizer), tokenizer, examples)
    tokenizer = train_word_tokenizer(tokenizer_sample(examples), shape.vocabulary)
    if isinstance(shape, LstmShape):
        return Start(_new_lstm(shape, tokenizer, recipe.vectors), tokenizer, examples)
    written = (tokens[given - 1 :] for tokens, given in encode(tokenizer, examples))
    return Start(Pairs.count(written, tokenizer.get_vocab_size(), shape.order), tokenizer, examples)


def _examples(recipe: Recipe, corpus: Corpus) -> list[Example]:
    progress.note("Preparing examples")
    if examples := make_examples(corpus, recipe.data, Random(recipe.seed)):
        return examples
    raise TrainingError("The corpus has no whole text of the recipe's kinds")


def _new_gpt2(shape: Shape, tokenizer: Tokenizer) -> GPT2LMHeadModel:
    config = GPT2Config(
        vocab_size=tokenizer.get_vocab_size(),
        n_positions=shape.context,
        n_embd=shape.width,
        n_layer=shape.layers,
        n_head=shape.heads,
        activation_function="gelu",
        resid_pdrop=shape.dropout,
        embd_pdrop=shape.dropout,
        attn_pdrop=shape.dropout,
        bos_token_id=tokenizer.token_to_id(START),
        eos_token_id=tokenizer.token_to_id(END),
    )
    return GPT2LMHeadModel(config)


def _new_lstm(shape: LstmShape, tokenizer: Tokenizer, vectors_file: str | None) -> Lstm:
    """Its embeddings are as long as the vectors, if it is given any."""
    words = [tokenizer.decode([token]).strip() for token in range(tokenizer.get_vocab_size())]
    sizes = Sizes(len(words), shape.width, shape.layers, shape.width)
    if vectors_file is None:
        return Lstm(sizes, shape.dropout)
    vectors = read_vectors(Path(vectors_file), set(filter(None, words)))
    found = [token for token, word in enumerate(words) if word in vectors]
    progress.note(f"{len(found)} of {len(words)} words start from a vector")
    table = torch.stack([vectors[words[token]] for token in found])
    model = Lstm(sizes._replace(embedding=table.shape[1]), shape.dropout)
    model.embed.weight.data[found] = table * EMBEDDING_SPREAD / table.std()
    return model
