"""Our forward pass and searches, against `transformers` on the shipped weights."""

import os
import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer
from transformers import GPT2LMHeadModel

from model.bundle import DEFAULT_BUNDLE, TOKENIZER
from model.engine.decoding import decode
from model.engine.devices import EXACT_CPU, load_network
from model.engine.network import log_softmax, read
from model.engine.searches import BeamSearch, Prompt, Rules, Sampler
from model.orders import Decoding, Method
from model.plan import END, prompt
from model.words import ngrams

LIMIT = 80
NEEDS_GPU = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
PLANS = [
    {"kind": "bebida", "tone": "cómico"},
    {"kind": "bebida", "tone": "siniestro", "base": "este vino vino", "quien": "los piratas"},
    {"kind": "bebida", "tone": "mágico", "base": "esta poción pocion", "nombre": "zorvath"},
]


@pytest.fixture(scope="module")
def network():
    return load_network(DEFAULT_BUNDLE, EXACT_CPU)


@pytest.fixture(scope="module")
def reference():
    return GPT2LMHeadModel.from_pretrained(DEFAULT_BUNDLE, dtype=torch.float32).eval()


@pytest.fixture(scope="module")
def tokenizer():
    return Tokenizer.from_file(str(DEFAULT_BUNDLE / TOKENIZER))


@pytest.fixture
def prompts(tokenizer):
    return [tokenizer.encode(prompt(plan)).ids for plan in PLANS]


@pytest.fixture
def end(tokenizer):
    return tokenizer.token_to_id(END)


def generate(reference, tokens, **options):
    output = reference.generate(torch.tensor([tokens]), max_new_tokens=LIMIT, **options)
    return output[0, len(tokens) :].tolist()


def test_logits_match_transformers_despite_padding(network, reference, prompts):
    for states, tokens in zip(read_whole(network, prompts), prompts, strict=True):
        expected = reference(torch.tensor([tokens])).logits[0].detach().log_softmax(-1)
        np.testing.assert_allclose(log_softmax(states.logits), expected, atol=1e-3, rtol=1e-4)


def read_whole(network, sequences):
    return read(network, sequences, last=list(map(len, sequences)))


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=NEEDS_GPU)])
def test_the_fast_kernels_stay_close_to_float32(network, prompts, end, device):
    fast = load_network(DEFAULT_BUNDLE, device)
    rules = Rules(Decoding(temperature=1), LIMIT, end, quote=-1)
    sampler = Sampler([Prompt(tokens) for tokens in prompts], rules, Random(0))
    decode(fast, [sampler])

    for given, written in zip(prompts, sampler.results(), strict=True):
        exact, rounded = (
            log_softmax(read(each, [given + written[:-1]], [len(written)])[0].logits)
            for each in (network, fast)
        )
        assert (np.exp(exact) * (exact - rounded)).sum(1).mean() < 0.02
        # Token by token, it drew only what float32 finds likely as well.
        assert (exact.max(1) - exact[range(len(written)), written]).max() < 3.5


def test_a_row_does_not_depend_on_its_batch(prompts):
    network = load_network(DEFAULT_BUNDLE, "cpu")
    for together, tokens in zip(read_whole(network, prompts), prompts, strict=True):
        np.testing.assert_array_equal(together.logits, read_whole(network, [tokens])[0].logits)


def test_the_kernels_for_any_processor_agree_with_this_ones(prompts, tmp_path):
    script = (
        "from model.bundle import DEFAULT_BUNDLE; from model.engine import devices, network;"
        f"[states] = network.read(devices.load_network(DEFAULT_BUNDLE, 'cpu'), {prompts[:1]}, [1]);"
        f"states.logits.tofile({str(tmp_path / 'logits')!r})"
    )
    plainest = {**os.environ, "NUMBA_CPU_NAME": "generic"}
    subprocess.run([sys.executable, "-c", script], env=plainest, check=True)
    [states] = read(load_network(DEFAULT_BUNDLE, "cpu"), prompts[:1], [1])
    assert abs(np.fromfile(tmp_path / "logits", np.float32) - states.logits[0]).mean() < 0.1


@pytest.mark.parametrize("beams", [2, 5])
def test_greedy_and_beam_match_transformers_in_one_batch(network, reference, prompts, end, beams):
    rules = Rules(Decoding(method=Method.GREEDY, beams=beams), LIMIT, end, quote=-1)
    greedy = Sampler([Prompt(tokens) for tokens in prompts], rules, Random(0))
    searches = [BeamSearch(Prompt(tokens), rules) for tokens in prompts]
    decode(network, [searches[0], greedy, *searches[1:]])

    assert greedy.results() == [generate(reference, tokens) for tokens in prompts]
    expected = [[generate(reference, tokens, num_beams=beams)] for tokens in prompts]
    assert [search.results() for search in searches] == expected


@pytest.mark.parametrize("size", [1, 2, 3])
def test_no_repeat_ngram_bans_every_repeat(size):
    rules = Rules(Decoding(method=Method.GREEDY, no_repeat_ngram=size), 30, end=-1, quote=-1)
    sampler = Sampler([Prompt([])], rules, Random(0))
    while sampler.live:
        sampler.advance(
            -np.arange(40, dtype=np.float32)[None]
        )  # a model that always prefers token 0

    runs = list(ngrams([str(token) for token in sampler.results()[0]], size))
    assert len(runs) == len(set(runs)) == 31 - size


@pytest.mark.parametrize(
    ("options", "weights"),
    [
        ({}, [5, 3, 1.5, 0.5]),
        ({"top_k": 2}, [5, 3, 0, 0]),
        ({"top_p": 0.9}, [5, 3, 1.5, 0]),
        ({"top_p": 0.01}, [1, 0, 0, 0]),
        ({"min_p": 0.2}, [5, 3, 1.5, 0]),
        ({"temperature": 0.5}, [25, 9, 2.25, 0.25]),
    ],
)
def test_sampling_draws_from_the_right_distribution(options, weights):
    draws = 5000
    decoding = Decoding(**{"temperature": 1, "top_k": 0, "min_p": 0, **options})
    sampler = Sampler([Prompt([])] * draws, Rules(decoding, 1, end=-1, quote=-1), Random(1))
    sampler.advance(np.log([[0.5, 0.3, 0.15, 0.05]] * draws, dtype=np.float32))

    counts = Counter(tokens[0] for tokens in sampler.results())
    assert set(counts) == {token for token, weight in enumerate(weights) if weight}
    expected = [weight / sum(weights) for weight in weights]
    assert [counts[token] / draws for token in range(4)] == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("method", list(Method))
def test_a_quotation_is_spelt_out_once_the_model_opens_it(method):
    rules = Rules(Decoding(method=method, beams=2, temperature=0.01), 5, end=-1, quote=0)
    quoting = Prompt([], quotation=[7, 7, 9])
    search = (
        BeamSearch(quoting, rules)
        if method is Method.BEAM
        else Sampler([quoting], rules, Random(0))
    )
    while search.live:
        search.advance(np.tile(-10 * np.arange(12, dtype=np.float32), (len(search.live), 1)))
    assert search.results() == [[0, 7, 7, 9, 0]]
