"""Trains a tokenizer, and turns examples into the sequences that the trainer reads."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from model.bundle import UNKNOWN_WORD
from model.plan import MARKERS, Example, completion, prompt

# More examples than this hardly change which pieces are commonest.
_SAMPLE = 60_000


class Encoded(NamedTuple):
    tokens: list[int]
    given: int
    """How many of them are prompt, which the model is not asked to predict."""

    @property
    def length(self) -> int:
        return len(self.tokens)

    @property
    def predicted(self) -> int:
        return self.length - self.given


def tokenizer_sample(examples: Sequence[Example]) -> Iterator[str]:
    for item in examples[:: len(examples) // _SAMPLE + 1]:
        yield " ".join(["", *item.fields.values(), item.text, item.name]).lower()


def train_tokenizer(texts: Iterable[str], size: int) -> Tokenizer:
    """Byte-level pairs, as GPT-2's own, so that any word a player types can be spelt."""
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        special_tokens=list(MARKERS),
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    return _trained(models.BPE(), trainer, texts)


def train_word_tokenizer(texts: Iterable[str], size: int) -> Tokenizer:
    """The commonest words. Those seen once stay unknown, so that a model learns to expect some."""
    special = [*MARKERS, UNKNOWN_WORD]
    trainer = trainers.WordLevelTrainer(
        vocab_size=size, min_frequency=2, special_tokens=special, show_progress=False
    )
    return _trained(models.WordLevel(unk_token=UNKNOWN_WORD), trainer, texts)


def _trained(model: models.Model, trainer: trainers.Trainer, texts: Iterable[str]) -> Tokenizer:
    tokenizer = Tokenizer(model)
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def encode(tokenizer: Tokenizer, examples: Sequence[Example]) -> list[Encoded]:
    encoded = []
    for example in examples:
        given = tokenizer.encode(prompt(example.fields)).ids
        written = tokenizer.encode(completion(example)).ids
        encoded.append(Encoded(given + written, len(given)))
    return encoded


def cut_into_blocks(sequences: Iterable[list[int]], block: int) -> list[Encoded]:
    joined = [token for tokens in sequences for token in tokens]
    return [Encoded(joined[at : at + block], 1) for at in range(0, len(joined) - block + 1, block)]
