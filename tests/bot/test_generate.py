import codecs
import csv
import io
import json

import pytest

from bot.cli.generate import CHUNK, stream
from bot.errors import FatalError
from model.orders import Decoding, Order
from tests.bot.support.program import invoke
from tests.bot.support.scripted_worker import ScriptedWriter


def generate(*arguments):
    return invoke("generate", *arguments).stdout


def test_a_seed_repeats_its_texts_in_either_format():
    arguments = "-n", "2", "--seed", "7", "--tone", "MAGICA", "--theme", "el dragón"
    texts = [json.loads(line) for line in generate(*arguments, "--json").splitlines()]
    assert [(text["kind"], text["tone"]) for text in texts] == [("bebida", "mágico")] * 2
    assert generate(*arguments) == "".join(f"{text['name']}\n{text['text']}\n\n" for text in texts)


def test_explaining_adds_steps_to_the_same_text_in_either_format():
    arguments = "--seed", "7", "--theme", "ñ" * 33, "--prefix", "Este vino"
    text = json.loads(generate(*arguments, "--explain", "--json"))
    assert json.loads(generate(*arguments, "--json")).items() < text.items()

    plain, explained = generate(*arguments), generate(*arguments, "--explain")
    assert explained.startswith(plain)
    prompt, stand_in, _, *rows = explained.removeprefix(plain).strip().splitlines()
    assert prompt == f"Prompt: {text['prompt']}"
    assert stand_in.startswith(f"'{text['stand_in']}' stands in for 'ñññ")
    for row, step in zip(rows, text["steps"], strict=True):
        piece, probability, *_ = row.split()
        assert piece == step["chosen"]["piece"].replace(" ", "␣")
        assert probability == f"{step['chosen']['probability']:.1%}"
        assert ("(forced)" in row) == step["forced"]
        assert row.endswith(f"{step['others'][-1]['probability']:.1%}")


def test_a_table_is_one_file():
    file = invoke("generate", "-n", 2, "--format", "CSV").stdout_bytes
    rows = list(csv.reader(io.StringIO(file.decode("utf-8-sig"))))
    assert file.startswith(codecs.BOM_UTF8)
    assert len(rows) == 3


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
        ("chiste --tone siniestro", "--tone: .*always comic"),
        ("chiste --creativity alta", "--creativity: .*retold"),
        ("--top-p 2", "--top-p: "),
        ("--theme sol,luna,mar,río", "--theme: .*hasta 3 palabras"),
        ("--theme 🐉", "--theme: .*🐉"),
        ("--device abacus", "abacus"),
        ("--theme musulmanes", "refuses this order, for group: 'musulmanes'"),
        ("--prefix M1erda", "refuses this order, for profanity"),
        ("--theme sin --theme alcohol", "Chat would refuse this --theme: .*sin"),
        ("--format pdf", "--format: choose from markdown"),
        ("--format csv --json", "not both"),
        ("--format csv --explain", "--explain or --format, not both"),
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
    assert [len(order.avoid.names) for [order] in stage.batches] == [0, CHUNK, 2 * CHUNK]


def test_a_model_that_only_repeats_itself_ends_the_stream(stage):
    texts = stream(ScriptedWriter(stage.path).fill, Order(count=3, themes=["raro"]))
    next(texts)
    with pytest.raises(FatalError, match="Only 1 of 3"):
        next(texts)
