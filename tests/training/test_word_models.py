"""The word-level networks and their inputs. Whole bundles of them are in test_build."""

import numpy as np
import pytest
import torch

from model.engine.devices import load_network
from model.engine.lstm import Lstm, Sizes
from model.engine.network import Batch
from model.engine.word_pairs import Pairs
from model.plan import Example
from training.bundling import save_model
from training.errors import TrainingError
from training.scoring import Scorer
from training.tokenizing import encode, train_word_tokenizer
from training.word_vectors import read_vectors

WORDS = train_word_tokenizer([" vino de pera"] * 2, 300)


def test_pairs_are_discounted_towards_frequencies():
    sequences = [[0, 1, 2], [0, 1, 1]]
    words, pairs = (Pairs.count(sequences, 3, order) for order in (1, 2))
    assert words.chances_after(0) == pytest.approx([0, 0.75, 0.25], abs=0.01)
    assert pairs.chances_after(0) == pytest.approx([0, 0.906, 0.094], abs=0.01)
    assert pairs.chances_after(2) == pytest.approx(words.chances_after(0))
    assert all(pairs.chances_after(first).sum() == pytest.approx(1) for first in range(3))


def test_a_word_model_pays_for_its_tokens_and_for_spelling_unknown_words(tmp_path):
    known = Example({}, "vino de pera", "vino")
    pairs = Pairs.count([encode(WORDS, [known])[0].tokens], WORDS.get_vocab_size(), order=1)
    save_model(tmp_path / "model", pairs, WORDS)

    def bits(text):
        example = Example({}, text, "vino")
        return Scorer(tmp_path / "model").bits_per_character([example]) * len(text + "vino")

    # Of its six tokens, "vino" is two and each other is one.
    assert bits(known.text) == pytest.approx(2 * np.log2(3) + 4 * np.log2(6), abs=0.5)
    assert bits("vino de pera") < bits("vino de pino") < bits("vino de ñandú")


def test_the_lstm_decodes_ragged_and_branching_rows_as_it_trains(tmp_path):
    torch.manual_seed(0)
    model = Lstm(Sizes(vocabulary=9, embedding=6, layers=2, width=8)).half().float()
    save_model(tmp_path / "model", model, WORDS)
    batch = Batch(load_network(tmp_path / "model", "cpu"), [[1], [2, 3, 4]], 3, 2, [1, 1])
    batch.grow([1, 0, 1], [5, 6, 7])
    batch.grow([2, 1], [8, 1])
    for logits, tokens in zip(batch.states.logits, ([2, 3, 4, 7, 8], [1, 6, 1]), strict=True):
        expected = model.lm_head(model(torch.tensor([tokens])))[0, -1]
        assert logits == pytest.approx(expected.detach().numpy(), abs=1e-6)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"1 2\nagua 1 2\n", "none of the corpus's words"),
        (b"vino 1 2\npera 1\n", "differ in length"),
        (b"vino tinto y pera\n", "not word vectors"),
        (b"1 2\nvino \xff\xfe\n", "not word vectors"),
        (b"vino 1 nan\n", "not finite"),
        (b"vino \n", "empty"),
    ],
)
def test_bad_vectors_are_refused_with_the_reason(tmp_path, content, message):
    (tmp_path / "vectors").write_bytes(content)
    with pytest.raises(TrainingError, match=message):
        read_vectors(tmp_path / "vectors", {"vino", "pera"})
