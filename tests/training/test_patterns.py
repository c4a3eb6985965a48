from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.orders import Tone
from model.plan import Plan
from model.vocabulary import Noun
from model.words import join_up
from training.composer import Composer
from training.corpus import Corpus, Frame
from training.patterns import PatternError, gendered, parse, wordings

CIDER = Noun(article="la", singular="sidra", plural="sidras", feminine=True, roles=())
DRAGON = Noun(article="el", singular="dragón", plural="dragones", feminine=False, roles=())
FILLER = "Uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince."


def compose(bodies, phrases, **nouns):
    rules = [("closing", "", FILLER), ("name", "", "{base}"), *(("body", *b) for b in bodies)]
    frames = [Frame(kind="bebida", rule=rule, when=when, text=text) for rule, when, text in rules]
    plan = Plan("bebida", Tone.COMIC, "cerveza", {"base": CIDER, **nouns}, phrases)
    result = Composer(Corpus([], [], [], [], frames, [])).compose(plan, Random(0))
    return result and result[0].removesuffix(f" {FILLER}")


def test_agreement_and_contractions():
    body = "{quien} da{n} {este base} dorad{o} a {el animal} dormid{o:animal}."
    assert compose([("", body)], {"quien": "unas brujas"}, animal=DRAGON) == (
        "unas brujas dan esta sidra dorada al dragón dormido."
    )


def test_a_frame_needs_its_conditions_and_must_use_the_whole_plan():
    bodies = [
        ("", "{base} sin lugar que valga la pena."),
        ("", "{base} que {quien} hace{n} en {donde}."),
        ("siniestro", "{base} maldit{o} de {donde}, por desgracia."),
        ("!cerveza", "{base} sin espuma de {donde}, por desgracia."),
        ("cómico,rústico !rasgo", "{base} [con {animal}/]de {donde}, por fortuna."),
    ]
    assert compose(bodies, {"donde": "el faro"}) == "sidra del faro, por fortuna."
    assert compose(bodies, {"rasgo": "fría"}) is None


def test_conjunctions_change_before_their_own_sound():
    assert join_up("sal y higos y hielo o oro de él") == "sal e higos y hielo u oro de él"


def test_wordings_cover_choices_and_genders():
    assert wordings(parse("l{o} [bebe/{él/ella} da] a {un animal}")) == [
        "lo bebe a …",
        "lo él da a …",
        "la bebe a …",
        "la ella da a …",
    ]


@pytest.mark.parametrize("source", ["[a/[b]]", "{nadie}", "a } b", "<sin cerrar", "{o:quien}"])
def test_malformed_patterns_are_refused(source):
    with pytest.raises(PatternError):
        parse(source)


@settings(derandomize=True)
@given(st.lists(st.sampled_from([*"[]{}<>/: ao", "base", "el "]), max_size=12).map("".join))
def test_no_markup_survives_parsing(source):
    with suppress(PatternError):
        assert not set("".join(wordings(parse(source)))) & set("[]{}<>")


def test_each_gendered_pair_of_words_belongs_to_its_own_noun():
    assert set(gendered(parse("l{o} vigila {un animal} muy cansad{o:animal}"))) == {
        ("base", False, "lo vigila"),
        ("base", True, "la vigila"),
        ("animal", False, "muy cansado"),
        ("animal", True, "muy cansada"),
    }
