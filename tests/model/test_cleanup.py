import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.cleanup import tidy_name, tidy_text
from model.words import fold, repeated_words, sentences


@pytest.mark.parametrize(
    ("raw", "tidy"),
    [
        (" ácido y  frío .sabe a sal ,dicen.", "Ácido y frío. Sabe a sal, dicen."),
        (" pica. ¿ te atreves ? ¡bebe!", "Pica. ¿Te atreves? ¡Bebe!"),
        (" lo llaman « el tuerto ». nadie sabe.", "Lo llaman «el tuerto». Nadie sabe."),
    ],
)
def test_capitals_and_spacing(raw, tidy):
    assert tidy_text(raw) == tidy


def test_opening_words_and_proper_names_keep_the_players_spelling():
    text = tidy_text(" lo bebe do'urden.", "En la casa McLeod", ["Do'Urden"])
    assert text == "En la casa McLeod lo bebe Do'Urden."


@pytest.mark.parametrize(
    ("raw", "tidy"),
    [
        (" el último trago del rey", "El Último Trago del Rey"),
        (" ¡a la cama!", "¡A la Cama!"),
        (" orgullo de mcleod", "Orgullo de McLeod"),
        (" ron de zorvath", "Ron de Zorvath"),
    ],
)
def test_names_are_in_title_case(raw, tidy):
    assert tidy_name(raw, ["McLeod", "ZORVATH"]) == tidy


@settings(derandomize=True)
@given(st.text("abñé .,;¿?¡!«»\n"))
def test_tidying_changes_only_case_and_spacing(raw):
    tidy = tidy_text(raw)
    assert "".join(tidy.lower().split()) == "".join(raw.split())
    assert tidy == " ".join(tidy.split())


def test_folding_keeps_the_enye():
    assert fold("AÑO Pingüino DRAGÓN") == "año pinguino dragon"


def test_only_content_words_that_come_back_count_as_repeats():
    text = "Vino que baja gota a gota. ¿Es vino? Que sí, que envía nabos y más y más nabos."
    assert len(sentences(text)) == 3
    assert repeated_words(text) == {"vino"}
