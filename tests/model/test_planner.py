"""Looking up themes and planning, with the shipped vocabulary."""

from random import Random

import pytest

from model.bundle import DEFAULT_BUNDLE, VOCABULARY
from model.opening import with_opening
from model.orders import Tone
from model.planner import Planner
from model.vocabulary import Themes, Vocabulary
from model.words import words


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary.model_validate_json((DEFAULT_BUNDLE / VOCABULARY).read_bytes())


@pytest.fixture(scope="module")
def planner(vocabulary):
    return Planner(vocabulary)


def plans(planner, themes, kind="bebida", tone=None, count=30):
    rng = Random(0)
    ideas = (planner.choose_idea(kind, tone, themes, rng) for _ in range(count))
    return [planner.plan(idea, themes, rng) for idea in ideas]


@pytest.mark.parametrize("typed", ["dragón", "DRAGON", "dragones", "Dragones"])
def test_case_accents_and_number_do_not_matter(vocabulary, typed):
    assert [noun.singular for noun in vocabulary.look_up([typed]).nouns] == ["dragón"]


def test_phrases_traits_and_strange_words_are_told_apart(vocabulary):
    themes = vocabulary.look_up(["hombre", "lobo", "frias", "Zorvath"])
    assert [noun.singular for noun in themes.nouns] == ["hombre lobo"]
    assert [trait.masculine for trait in themes.traits] == ["frío"]
    assert themes.unknown == ["Zorvath"]


def test_a_feminine_noun_may_take_el(vocabulary):
    [eagle] = vocabulary.look_up(["aguila"]).nouns
    phrases = [eagle.phrase(determiner) for determiner in ("el", "un", "este", "los")]
    assert phrases == ["el águila", "un águila", "esta águila", "las águilas"]


def test_themes_land_in_roles_that_suit_them(vocabulary, planner):
    for plan in plans(planner, vocabulary.look_up(["sidra", "fría", "Zorvath"]), tone=Tone.COMIC):
        assert plan.nouns["base"].singular == "sidra"
        assert plan.idea.suits(plan.nouns["base"])
        assert (plan.tone, plan.phrases["rasgo"]) == (Tone.COMIC, "fría")
        assert plan.phrases["donde"].endswith(" de Zorvath")


@pytest.mark.parametrize(
    ("typed", "setting"),
    [
        (["cueva", "saxofón"], "la cueva de Saxofón"),
        (["cueva", "tapones", "toalla"], "la cueva del Tapón y la Toalla"),
        (["toalla", "faro", "McLeod"], "el faro de la Toalla de McLeod"),
    ],
)
def test_a_theme_with_no_role_names_the_setting(vocabulary, planner, typed, setting):
    settings = [plan.phrases.get("donde") for plan in plans(planner, vocabulary.look_up(typed))]
    assert setting in settings


def test_no_theme_is_ever_left_out_of_a_plan(vocabulary, planner):
    rng = Random(1)
    for kind in planner.kinds:
        for _ in range(40):
            themes = Themes(nouns=rng.sample(vocabulary.nouns, 3))
            [plan] = plans(planner, themes, kind, count=1)
            planned = " ".join([*plan.fields().values(), *plan.idea.mentions])
            assert themes.are_all_in(planned), planned


def test_a_theme_draws_related_ideas(vocabulary, planner):
    def share_at_sea(themes):
        return sum(plan.idea.topic == "mar" for plan in plans(planner, themes, count=200))

    assert share_at_sea(vocabulary.look_up(["pirata"])) > 5 * share_at_sea(Themes())


def test_used_ideas_are_avoided(vocabulary, planner):
    fresh, *used = (idea for idea in vocabulary.ideas if idea.kind == "bebida")
    assert planner.choose_idea("bebida", None, Themes(), Random(0), {i.cue for i in used}) == fresh


def test_the_plan_follows_the_opening_words(vocabulary, planner):
    opening = "En las montañas del norte, los piratas hacen un licor de mora"
    themes = with_opening(Themes(), opening, planner.kinds["bebida"], vocabulary)
    for plan in plans(planner, themes):
        assert (plan.phrases["quien"], plan.phrases["donde"]) == (
            "los piratas",
            "las montañas del norte",
        )
        assert plan.nouns["base"].singular == "licor"
        assert "mora" in words(" ".join([*plan.fields().values(), *plan.idea.mentions]))


def test_capitalised_words_in_a_row_are_a_proper_name(vocabulary):
    assert vocabulary.look_up(["Puerto", "Gris"]).unknown == ["Puerto", "Gris"]
    assert not vocabulary.look_up(["Puerto", "gris"]).unknown
    assert vocabulary.look_up(["siete", "dragones"]).unknown == ["los", "siete", "dragones"]


def test_a_word_is_a_noun_or_an_adjective_by_the_kind(vocabulary, planner):
    assert vocabulary.look_up(["fuerte"], planner.kinds["bebida"]).traits
    assert vocabulary.look_up(["fuerte"], planner.kinds["lugar"]).nouns
    assert vocabulary.look_up(["tinta"], planner.kinds["bebida"]).nouns


def test_a_tone_with_no_ideas_is_an_error_that_the_worker_can_report(vocabulary):
    with pytest.raises(ValueError, match="no idea for a bebida in the tone siniestro"):
        plans(Planner(vocabulary.for_families()), Themes(), tone=Tone.SINISTER)
