import textwrap
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.recap.notes import MAX_BYTES, MAX_WORDS, Fault, NotesError, read_notes
from model.recap.sentences import LONGEST, split_sentences
from training.recaps import read_samples

PROSE = next(sample.notes for sample in read_samples("tuning") if sample.style == "prose")


@pytest.mark.parametrize(
    "sentences",
    [
        ["El Sr. Ordóñez llegó tarde.", "¿Quién le abrió?", "¡Nadie!"],
        ["La Dra. Paz pagó 3.500 monedas a Dña. Urraca.", "Dijo que no.", "Fue al mar."],
        ["—¿Vienes? —preguntó Ana.", "Gritó: «Vete. Ya es tarde».", "Luego... nada."],
        ["llegamos al pueblo.", "el sr. Ordóñez no estaba.", "subimos a nivel 5.", "fin."],
        ["Mr. Smith met Dr. Watson.", "They left."],
    ],
)
def test_sentences_hold(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("notes", "sentences"),
    [
        ("  ¿ Quién   va ?\u200b Nadie\t, dijo .", ["¿Quién va?", "Nadie, dijo."]),
        (
            "## Día uno\n- vamos\n  * **muy** lejos\n3. fin\n---",
            ["Día uno", "vamos", "muy lejos", "fin"],
        ),
        ("Vimos a [[Ana]] en [la torre](https://example.org/t).", ["Vimos a Ana en la torre."]),
        ("- vamos al norte - llueve - Ana muere", ["vamos al norte", "llueve", "Ana muere"]),
        (
            "- [ ] matar al dragón\n-5 de vida\n~~Ana muere~~",
            ["[ ] matar al dragón", "-5 de vida", "~~Ana muere~~"],
        ),
        ("vamos al norte\nllueve\nAna muere", ["vamos al norte", "llueve", "Ana muere"]),
    ],
)
def test_layout_goes_and_meaning_stays(notes, sentences):
    assert split_sentences(notes) == sentences


@pytest.mark.parametrize(
    "form",
    [
        "{who}: {what}",
        "<{who}> {what}",
        "[21:05] {who}: {what}",
        "12/5/26, 22:10 - {who}: {what}",
        "{who} — hoy a las 18:31\n{what}",
        "{who} — 12/05/2026 18:31\n{what}",
        "{who}, [12/05/2026 18:31]\n{what}\n",
    ],
)
def test_a_chat_keeps_who_spoke_unless_it_is_the_game_master(form):
    turns = [("Ana", "Abro. Entro."), ("Máster", "Hay un ogro."), ("Ana", "Huyo."), ("Ana", "Ya.")]
    chat = "\n".join(form.format(who=who, what=what) for who, what in turns)
    expected = ["Ana: Abro.", "Ana: Entro.", "Hay un ogro.", "Ana: Huyo.", "Ana: Ya."]
    assert split_sentences(chat) == expected


def test_notes_that_follow_a_chat_are_not_put_in_its_last_speakers_mouth():
    notes = "Ana — hoy a las 18:31\nHuyo.\n\nMaté al rey."
    assert split_sentences(notes) == ["Ana: Huyo.", "Maté al rey."]


@pytest.mark.parametrize("width", [60, 72, 100])
def test_wrapped_lines_are_joined(width):
    wrapped = "\r\n".join(textwrap.fill(line, width) for line in PROSE.splitlines())
    assert split_sentences(wrapped) == split_sentences(PROSE)


def test_one_endless_paragraph_splits_as_short_ones_do():
    sentences = [f"El Sr. Ordóñez abrió la puerta {number} del sótano." for number in range(400)]
    assert split_sentences(" ".join(sentences)) == sentences


def test_text_with_no_punctuation_is_broken_where_it_shows_and_loses_no_word():
    notes = " ".join(f"palabra{number}" for number in range(1000))
    pieces = split_sentences(notes)
    assert max(map(len, pieces)) <= LONGEST
    assert " ".join(pieces).replace("… …", " ") == notes


@given(st.text("abÑé .,:¿?«»()\n-[]1—"))
def test_no_letter_is_lost_or_moved_outside_a_chat(notes):
    def letters(text):
        return [letter for letter in text if letter.isalpha()]

    notes = notes.replace(":", "").replace("](", "")
    assert letters("".join(split_sentences(notes))) == letters(notes)


def test_a_byte_order_mark_is_not_part_of_the_notes():
    assert read_notes(BytesIO("Ordóñez".encode("utf-8-sig"))) == "Ordóñez"


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("Ordóñez".encode("cp1252"), Fault.NOT_TEXT),
        ("Ordóñez".encode("utf-16"), Fault.NOT_TEXT),
        ("Ana".encode("utf-16-le"), Fault.NOT_TEXT),
        (b"{\\rtf1 Ana}", Fault.NOT_TEXT),
        (b"a " * (MAX_WORDS + 1), Fault.TOO_LONG),
        (b"a" * (MAX_BYTES + 1), Fault.TOO_LONG),
    ],
    ids=["cp1252", "utf-16", "utf-16 with no mark", "rtf", "words", "bytes"],
)
def test_what_cannot_be_read_is_refused(content, fault):
    with pytest.raises(NotesError) as refusal:
        read_notes(BytesIO(content))
    assert refusal.value.fault is fault
