"""Trains a tokenizer, and turns examples into the sequences that the trainer reads."""

from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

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


def train_tokenizer(examples: Sequence[Example], size: int) -> Tokenizer:
    """Byte-level pairs, as GPT-2's own, so that any word a player types can be spelt."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        special_tokens=list(MARKERS),
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    sample = examples[:: len(examples) // _SAMPLE + 1]
    texts = (" ".join(["", *item.fields.values(), item.text, item.name]).lower() for item in sample)
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def encode(tokenizer: Tokenizer, examples: Sequence[Example]) -> list[Encoded]:
    encoded = []
    for example in examples:
        given = tokenizer.encode(prompt(example.fields)).ids
        written = tokenizer.encode(completion(example)).ids
        encoded.append(Encoded(given + written, len(given)))
    return encoded


def cut_into_blocks(sequences: Sequence[Encoded], block: int) -> list[Encoded]:
    joined = [token for sequence in sequences for token in sequence.tokens]
    return [Encoded(joined[at : at + block], 1) for at in range(0, len(joined) - block + 1, block)]
