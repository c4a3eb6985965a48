import unicodedata
from io import BytesIO
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.bundle import DEFAULT_BUNDLE
from model.orders import HouseRules
from model.recap.capitals import Names
from model.recap.chunks import pack
from model.recap.extractive import Extractor
from model.recap.notes import NotesError
from model.recap.pipeline import MESSAGE_LENGTH, recap
from model.recap.salience import read_weights
from model.recap.sentences import split_sentences
from model.recap.worker import screened_recap
from model.screening import Screen
from training.recaps import fit_weights, read_samples

SAMPLES = read_samples("tuning")
CAMPAIGN = "\n".join(sample.notes for sample in SAMPLES)


@given(st.lists(st.integers(1, 20), min_size=1, max_size=60), st.integers(20, 100))
def test_chunks_are_as_few_as_fit_and_leave_nothing_out(sizes, capacity):
    fewest, room = 0, 0
    for size in sizes:
        fewest, room = (fewest, room - size) if size <= room else (fewest + 1, capacity - size)
    chunks = [sizes[run] for run in pack(sizes, capacity)]
    assert [size for chunk in chunks for size in chunk] == sizes
    assert len(chunks) == fewest
    assert all(0 < sum(chunk) <= capacity for chunk in chunks)


@pytest.mark.parametrize("count", [27, 60, 500, 20_000])
def test_chunks_are_of_near_equal_size(count):
    sizes = Random(count).choices(range(5, 36), k=count)
    totals = [sum(sizes[run]) for run in pack(sizes, 500)]
    assert max(totals) - min(totals) <= 2 * max(sizes)


def test_capitals_return_to_starts_and_names_only():
    names = Names(
        [
            "Vimos al Sr. Ordóñez y a Rosa con la Mano Gris.",
            "Llegamos con una rosa, otra rosa y una mano gris en la mano.",
            "Luego la Mano Gris atacó: Nadie lo vio.",
            "TODO ARDE",
        ]
    )
    restored = names.restore("¿vio ordóñez la mano gris, la mano, la rosa o a nadie que arde?")
    assert restored == "¿Vio Ordóñez la Mano Gris, la mano, la rosa o a nadie que arde?"


@pytest.mark.parametrize("notes", [sample.notes for sample in SAMPLES], ids=range(len(SAMPLES)))
def test_a_recap_is_whole_sentences_of_the_notes_in_their_order(notes):
    lines = recap(notes, Extractor()).lower().splitlines()
    remaining = map(str.lower, split_sentences(notes))
    assert len(lines) > 2
    assert all(line in remaining for line in lines)
    assert len("\n".join(lines)) < len(notes) / 3


def test_the_plot_is_chosen_over_dice_and_chatter():
    plot = "La condesa confesó que Ozrath tiene presa a la hermana de Kael."
    notes = f"Pedimos pizza y cerveza, como siempre.\n{plot}\nTurno 2: tirada 14, falla, 3 de daño."
    assert recap(notes, Extractor(), length=100) == plot


def test_long_notes_are_summarised_again_and_from_end_to_end():
    lines = recap(CAMPAIGN, Extractor(capacity=4000)).lower().splitlines()
    places = [CAMPAIGN.lower().find(line[-25:]) / len(CAMPAIGN) for line in lines]
    assert MESSAGE_LENGTH / 2 < len("\n".join(lines)) <= MESSAGE_LENGTH
    assert 0 <= min(places) < 0.3 < 0.7 < max(places)


def test_what_is_said_twice_is_told_once():
    assert (
        recap("Ana mató al ogro del puente. " * 2000, Extractor()) == "Ana mató al ogro del puente."
    )


@given(st.text("abßÑé .:¿?(\n-1", max_size=400), st.integers(1, 8), st.integers(100, 300))
def test_any_text_gives_a_recap_that_fits(notes, times, length):
    assert 0 < len(recap(f"Hola. {notes * times}", Extractor(), length)) <= length


def test_the_way_a_file_was_saved_changes_nothing():
    notes = SAMPLES[0].notes
    untidy = unicodedata.normalize("NFD", notes).replace(" ", " \xa0").replace("\n", " \r\n")
    assert recap(untidy, Extractor()) == recap(notes, Extractor())


@pytest.mark.parametrize("notes", ["", " \n", "--- 12 ..."])
def test_notes_without_words_are_refused(notes):
    with pytest.raises(NotesError, match="nothing to summarise"):
        recap(notes, Extractor())


def test_a_model_that_will_not_shorten_is_finished_by_extraction():
    class Parrot:
        capacity, measure = 2000, Extractor().measure

        def summarize(self, sentences, room):
            return list(sentences)

    assert recap(SAMPLES[0].notes, Parrot()) == recap(SAMPLES[0].notes, Extractor())


def test_sentences_that_pass_alone_are_screened_side_by_side_too():
    house = HouseRules(blocked=("ogro verde",))
    made = screened_recap(
        BytesIO(b"vimos un ogro\nverde era el prado"), Screen(DEFAULT_BUNDLE), house
    )
    assert (made.text, made.withheld) == ("", True)


def test_the_shipped_weights_are_those_that_the_tuning_notes_give():
    assert read_weights() == pytest.approx(fit_weights(SAMPLES), abs=2e-4)
