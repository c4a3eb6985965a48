"""Bits per character on unseen text, by which models compare whatever their tokenizers."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice, pairwise
from pathlib import Path
from random import Random

from model.bundle import UNKNOWN_WORD, read_config
from model.engine.devices import EXACT_CPU, load_network
from model.engine.network import log_softmax, read
from model.engine.word_pairs import Pairs
from model.loading import load_tokenizer
from model.plan import Example, completion
from training.corpus import Corpus
from training.errors import TrainingError
from training.examples import composed, whole_example
from training.tokenizing import Encoded, encode

# No run is given it, so the examples composed with it are none that a model trained on.
UNUSED_SEED = 2**64
_READ_TOGETHER = 8
_WORD_EDGE = 256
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


class Scorer:
    """Scores with the language model in a bundle's folder, whatever its architecture."""

    def __init__(self, folder: Path) -> None:
        self._network = load_network(folder, EXACT_CPU)
        self._tokenizer = load_tokenizer(folder)
        self._context: float = read_config(folder).get("n_positions", math.inf)
        self._unknown = self._tokenizer.token_to_id(UNKNOWN_WORD)

    def scores(self, sets: Mapping[str, Sequence[Example]]) -> dict[str, float]:
        """As a manifest has them."""
        return {
            f"bits_per_character_{name}": round(self.bits_per_character(examples), 4)
            for name, examples in sets.items()
        }

    def fits(self, example: Example) -> bool:
        return encode(self._tokenizer, [example])[0].length <= self._context

    def bits_per_character(self, examples: Sequence[Example]) -> float:
        """Examples that do not fit the model's context do not count."""
        examples = list(filter(self.fits, examples))
        if not examples:
            raise TrainingError("No held-out text fits the model's context")
        sequences = encode(self._tokenizer, examples)
        starts = range(0, len(sequences), _READ_TOGETHER)
        nats = sum(self._surprise(sequences[at : at + _READ_TOGETHER]) for at in starts)
        nats += sum(map(self._spelling, examples))
        return nats / sum(len(each.text) + len(each.name) for each in examples) / math.log(2)

    def _surprise(self, batch: Sequence[Encoded]) -> float:
        inputs = [item.tokens[:-1] for item in batch]
        states = read(self._network, inputs, [item.predicted for item in batch])
        return -sum(
            float(log_softmax(logits)[range(len(logits)), tokens[given:]].sum())
            for (tokens, given), (_, logits) in zip(batch, states, strict=True)
        )

    def _spelling(self, example: Example) -> float:
        """What a word-level model still owes: its unknown words, by the letter pairs of its own."""
        text = completion(example)
        encoding = self._tokenizer.encode(text)
        return -sum(
            math.log(self._letter_pairs.chances_after(first)[second])
            for token, (start, end) in zip(encoding.ids, encoding.offsets, strict=True)
            if token == self._unknown
            for first, second in pairwise(_letters(text[start:end]))
        )

    @cached_property
    def _letter_pairs(self) -> Pairs:
        known = (self._tokenizer.decode([token]) for token in self._tokenizer.get_vocab().values())
        return Pairs.count(map(_letters, filter(None, known)), _WORD_EDGE + 1)


def _letters(word: str) -> list[int]:
    return [_WORD_EDGE, *word.encode(), _WORD_EDGE]
