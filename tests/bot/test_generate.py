import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.cli.generate import CHUNK, stream
from bot.errors import FatalError
from model.orders import Decoding, Order
from tests.bot.support.scripted_worker import ScriptedWriter


def generate(*arguments):
    return CliRunner().invoke(app, ["generate", *arguments], catch_exceptions=False).stdout


def test_a_seed_repeats_its_texts_in_either_format():
    arguments = "-n", "2", "--seed", "7", "--tone", "MAGICA", "--theme", "el dragón"
    texts = [json.loads(line) for line in generate(*arguments, "--json").splitlines()]
    assert [(text["kind"], text["tone"]) for text in texts] == [("bebida", "mágico")] * 2
    assert generate(*arguments) == "".join(f"{text['name']}\n{text['text']}\n\n" for text in texts)


def test_every_decoding_option_reaches_the_model():
    decoding = {
        "method": "beam",
        "temperature": 0.5,
        "top_k": 7,
        "top_p": 0.8,
        "min_p": 0.01,
        "beams": 2,
        "no_repeat_ngram": 3,
        "candidates": 1,
    }
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in decoding.items()]
    text = json.loads(generate(*flags, "--no-guards", "--prefix", "Este vino", "--json"))
    assert text["decoding"] == decoding | {"guards": False}
    assert text["decoding"].keys() == Decoding.model_fields.keys()
    assert text["text"].startswith("Este vino")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("espada", "no kind 'espada'"),
        ("-n 0", "--count: "),
        ("--tone triste", "--tone: .*'rústico'"),
        ("--creativity mucha", "--creativity: .*'alta'"),
        ("--top-p 2", "--top-p: "),
        ("--theme sol,luna,mar,río", "--theme: .*at most 3"),
        ("--device abacus", "abacus"),
    ],
)
def test_a_bad_option_is_named(arguments, cause):
    with pytest.raises(FatalError, match=cause):
        generate(*arguments.split())


def test_a_large_count_streams_in_chunks_with_seeds_of_their_own(stage):
    writer = ScriptedWriter(stage.path)
    texts = stream(lambda order: writer.write([order])[0].texts, Order(count=2 * CHUNK + 1, seed=5))
    next(texts)
    assert len(stage.batches) == 1
    assert len(list(texts)) == 2 * CHUNK
    assert [order.count for [order] in stage.batches] == [CHUNK, CHUNK, 1]
    assert len({order.seed for [order] in stage.batches}) == 3


def test_a_model_that_only_repeats_itself_ends_the_stream(stage):
    texts = stream(ScriptedWriter(stage.path).fill, Order(count=3, themes=["raro"]))
    next(texts)
    with pytest.raises(FatalError, match="Only 1 of 3"):
        next(texts)
