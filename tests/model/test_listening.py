"""How the innkeeper reads a line."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel

from model.bundle import DEFAULT_BUNDLE, VOCABULARY
from model.innkeeper.encoder import LAYERS, TOKENIZER, WEIGHTS, Encoder
from model.innkeeper.listener import Listener
from model.innkeeper.packing import Packed
from model.innkeeper.protocol import FOLDER, PUZZLED
from model.innkeeper.wishes import read_wish
from model.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def listener():
    return Listener()


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary.model_validate_json((DEFAULT_BUNDLE / VOCABULARY).read_bytes())


def test_the_encoder_computes_what_transformers_does():
    weights, lines = Packed.load(FOLDER / WEIGHTS), ["hola", "dónde está el herrero", "adiós"]
    tokenizer = Tokenizer.from_file(str(FOLDER / TOKENIZER))
    shape = {"hidden_size": 384, "intermediate_size": 1536, "num_hidden_layers": LAYERS}
    config = BertConfig(vocab_size=tokenizer.get_vocab_size(), **shape)
    bert = BertModel(config, add_pooling_layer=False).eval()
    bert.load_state_dict({name: torch.tensor(weights[name]) for name in bert.state_dict()})
    for line, vector in zip(lines, Encoder(FOLDER).encode(lines), strict=True):
        states = bert(torch.tensor([tokenizer.encode(line).ids])).last_hidden_state
        np.testing.assert_allclose(vector, states[0].mean(0).detach(), atol=0.02)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("¿CUANTO cuesta la abitasion?", "cuánto cuesta la habitación"),
        ("wenas, una cervzea xfa", "buenas una cerveza por favor"),
        ("graciaaas, tabernro", "gracias tabernero"),
        ("tenes 2 birras?", "tienes cinco cervezas"),
        ("busco a Xzarquon", "busco a xzarquon"),
    ],
)
def test_slips_are_mended(listener, typed, meant):
    assert listener.speller.mend(typed) == meant


@pytest.mark.parametrize(
    ("line", "intent"),
    [
        ("kien es akel de la capucha", "stranger"),
        ("oye viejo tienes algun cuarto pa esta noche", "room"),
        ("te voy a romper esa jarra en la cabeza", "threat"),
        ("dnd puedo comprar pociones d vida", "potions"),
        ("qwfp arst zxcd", PUZZLED),
        ("¿¿?? 🍺", PUZZLED),
    ],
)
def test_new_lines_are_understood_or_owned_up_to(listener, line, intent):
    assert line not in listener.lessons.lines
    assert listener.intent(line) == intent


@pytest.mark.parametrize(
    ("line", "kind", "themes"),
    [
        ("una jarra de tu mejor hidromiel", "bebida", ("hidromiel",)),
        ("una cerveza bien fría, jefe, que vengo muerto", "bebida", ("cerveza", "fría")),
        ("un licor de Neverwinter", "bebida", ("licor", "Neverwinter")),
        ("no quiero cerveza, dame vino de la casa", "bebida", ("vino",)),
        ("te pido un cafe sin leche", "bebida", ("café",)),
        ("algo dulce de beber", "bebida", ("dulce",)),
        ("lo más fuerte que tengas", "bebida", ("fuerte",)),
        ("ponme otra", "bebida", ()),
        ("una sopa de cebolla y un vino", "comida", ("sopa", "cebolla")),
    ],
)
def test_the_thing_asked_for_is_the_theme(listener, vocabulary, line, kind, themes):
    order = read_wish(listener.hear(line), "bebida", vocabulary)
    assert (order.kind, order.themes) == (kind, themes)


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.text(max_size=500))
def test_any_text_has_an_intent_and_makes_an_order(listener, vocabulary, line):
    assert listener.intent(line) in listener.lessons.intents
    order = read_wish(listener.hear(f"vino de {line}"), "bebida", vocabulary)
    assert order.themes[0] == "vino"
