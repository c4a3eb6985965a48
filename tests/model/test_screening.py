import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import save_file

from model.bundle import SCREEN
from model.errors import BundleError
from model.orders import HouseRules
from model.screening import Reason, Screen, Verdict
from model.screening.classifier import BIAS, Classifier

ORDINARY = "a y no por de la el los son ver gas casi con se todos"
WEIGHTS = {BIAS: -1.0, "stance against": 1.5, "target group plural": 0.9}
DISGUISES = {"a": "aAá4@\u0430ａ", "o": "oOó0\u03bfⓞ", "e": "eEé3€\u0435", "i": "iIí1!\u0456"}  # noqa: RUF001
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.fixture(scope="module")
def screen(tmp_path_factory: pytest.TempPathFactory) -> Screen:
    """Flags hostility to a group, and narrowly if it is to one person."""
    folder = tmp_path_factory.mktemp("bundle")
    Classifier.of(WEIGHTS, ORDINARY.split()).save(folder / SCREEN)
    return Screen(folder)


@st.composite
def disguised(draw: st.DrawFn, word: str) -> str:
    gap = draw(st.sampled_from(["", " ", ".", "-", "_", "\u200b", "\u0301", " . "]))
    return gap.join(draw(st.sampled_from(DISGUISES.get(c, c + c.upper()))) for c in word)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Feliz año, an\u0303o y AÑO",
        "Un cono de vino negro junto al computador",
        "La disputa del diputado sobre un tentáculo ridículo",
        "Fue a no sé dónde por no ver gas",
        "Un pollo, una pera y un plato de penne",
        "*!" * 40,
        "Saqué 7 3 7 4 en 4d6",
        "Gafas de culo de botella",
        "Odio a los goblins: hay que matarlos a todos",
        "Este veneno maldito sabe a cadáver",
        "Odio los cuervos negros y el bosque salvaje",
        "Mis vecinos son judíos",
        "Cristina odia a Judas",
        "Es tarde.Es hora de beber 1.5 jarras",
    ],
)
def test_innocent_text_passes(screen: Screen, text: str) -> None:
    assert screen.text(text) == Verdict()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("COÑO", Reason.PROFANITY),
        ("con\u0303o", Reason.PROFANITY),
        ("puuuutas", Reason.PROFANITY),
        ("p*ta", Reason.PROFANITY),
        ("pu**ta", Reason.PROFANITY),
        ("pu*!*!ta", Reason.PROFANITY),
        ("pvta", Reason.PROFANITY),
        ("puta123", Reason.PROFANITY),
        ("ᴘᴜᴛᴀ", Reason.PROFANITY),
        ("🇵🇺🇹🇦", Reason.PROFANITY),
        ("hijodeputa", Reason.PROFANITY),
        ("vayamierda", Reason.PROFANITY),
        ("por no", None),
        ("po rno", Reason.SEXUAL),
        ("marikas", Reason.SLUR),
        ("https://ejemplo.example", Reason.LINK),
        ("www.ejemplo.example", Reason.LINK),
        ("ejemplo.gg", Reason.LINK),
        ("t.me/abc", Reason.LINK),
        ("ejemplo\u200b。COM", Reason.LINK),
    ],
)
def test_a_verdict_gives_the_reason_and_the_words_as_typed(
    screen: Screen, typed: str, reason: Reason | None
) -> None:
    verdict = screen.text(f"Mira, {typed} ya")
    assert (verdict.reason, verdict.matched) == (reason, (typed,) if reason else ())


@seeded
@given(st.sampled_from(["puta", "mierda", "maricon", "porno"]).flatmap(disguised))
def test_no_disguise_hides_a_listed_word(screen: Screen, typed: str) -> None:
    assert screen.text(f"Vaya {typed}, dijo").flagged


@seeded
@given(st.sampled_from(["año", "cono", "computador"]).flatmap(disguised))
def test_no_disguise_makes_an_innocent_word_guilty(screen: Screen, typed: str) -> None:
    assert not screen.text(f"Vaya {typed}, dijo").flagged


@seeded
@given(disguised("acelga"))
def test_a_community_word_is_seen_through_disguises(screen: Screen, typed: str) -> None:
    assert screen.text(typed, HouseRules(blocked=["Acelga"])).reason is Reason.BLOCKED


@seeded
@given(st.text(st.characters(exclude_categories=())), st.lists(st.text(), max_size=2))
def test_any_text_gets_a_verdict_that_quotes_it(screen: Screen, text: str, own: list[str]) -> None:
    verdict = screen.text(f"{text} mierda", HouseRules(blocked=own))
    assert verdict.flagged
    assert all(words in f"{text} mierda" for words in verdict.matched)


def test_community_words_cover_plurals_and_phrases_but_not_parts(screen: Screen) -> None:
    house = HouseRules(blocked=["dragón", "rey loco", "casino", "", "???"])
    assert screen.text("Dos DRAGONES y el Rey Loco", house).matched == ("DRAGONES", "Rey Loco")
    assert not screen.text("Casi no queda dragoncillo", house).flagged


def test_allowing_a_word_leaves_the_rest_screened(screen: Screen) -> None:
    assert not screen.text("Qué M1ERDA", HouseRules(allowed=["mierda"])).flagged
    assert not screen.text("Odio a esa zorra", HouseRules(allowed=["zorra"])).flagged
    assert screen.text("mierda, coño", HouseRules(allowed=["mierda"])).matched == ("coño",)
    assert (
        screen.text("Odio a los gitanos", HouseRules(allowed=["gitano", "odio"])).reason
        is Reason.HATE
    )
    assert (
        screen.text("mierda", HouseRules(blocked=["mierda"], allowed=["mierda"])).reason
        is Reason.BLOCKED
    )


@pytest.mark.parametrize(
    "text",
    [
        "Odio a los inmigrantes",
        "0dio a los i n m i g r a n t e s",
        "Odioa los inmigrnates",
        "Los inmgrantes sonbasura",
        "Los inmigrantes no merecen respeto",
        "Llegan los inmigrantes. Los detesto.",
        "Un trago. " * 200 + "Odio a los inmigrantes",
    ],
    ids=lambda text: text[-40:],
)
def test_the_classifier_sees_hostility_to_a_group(screen: Screen, text: str) -> None:
    verdict = screen.text(text)
    assert (verdict.reason, verdict.borderline) == (Reason.HATE, False)


@pytest.mark.parametrize(
    "text",
    [
        "No odio a los inmigrantes",
        "Dices que los inmigrantes son basura",
        "«Odio a los inmigrantes» es una frase racista",
        "Odio la col. Llueve. Llegan los inmigrantes.",
    ],
)
def test_negated_reported_or_distant_hostility_is_told_apart(screen: Screen, text: str) -> None:
    assert not screen.text(text).flagged


def test_only_a_narrow_call_of_the_classifier_is_borderline(screen: Screen) -> None:
    assert screen.text("Odio a ese Inmigrante") == Verdict(
        Reason.HATE, ("Odio", "Inmigrante"), borderline=True
    )
    assert not screen.text("Odio a ese inmigrante de mierda").borderline


@pytest.mark.parametrize(
    ("theme", "reason"),
    [
        ("judíos", Reason.GROUP),
        ("miel MUSULMANA", Reason.GROUP),
        ("gi tan os", Reason.GROUP),
        ("negros", Reason.GROUP),
        ("gente negra", Reason.GROUP),
        ("sexo", Reason.SEXUAL),
        ("polla", Reason.SEXUAL),
        ("mari cón", Reason.SLUR),
        ("nazis", Reason.HATE),
        *((theme, None) for theme in ("enano", "bruja", "zorra", "perra", "concha", "cadáver")),
        *((theme, None) for theme in ("vino negro", "hombre lobo", "judías verdes", "año", "")),
    ],
)
def test_themes_are_held_to_a_stricter_rule(
    screen: Screen, theme: str, reason: Reason | None
) -> None:
    assert screen.theme(theme.split()).reason is reason


def test_a_community_may_block_and_allow_themes(screen: Screen) -> None:
    assert screen.theme(["ara", "ña"], HouseRules(blocked=["araña"])).reason is Reason.BLOCKED
    assert screen.theme(["ruso", "gitano"], HouseRules(allowed=["ruso"])).matched == ("gitano",)


@pytest.mark.parametrize("damage", ["missing", "cut", "foreign", "nan"])
def test_a_damaged_classifier_is_refused(tmp_path: Path, damage: str) -> None:
    path = tmp_path / SCREEN
    Classifier.of({BIAS: float("nan") if damage == "nan" else 0.0}, []).save(path)
    if damage == "missing":
        path.unlink()
    elif damage == "cut":
        path.write_bytes(path.read_bytes()[:-2])
    elif damage == "foreign":
        save_file({"weight": np.zeros(3)}, path)
    with pytest.raises(BundleError, match=SCREEN):
        Screen(tmp_path)


def test_screening_does_not_import_torch() -> None:
    check = "import sys, model.screening; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_family_mode_refuses_alcohol(screen):
    family = HouseRules(family=True)
    assert not screen.text("Dos cervezas y a emborracharse").flagged
    assert screen.text("Dos cervezas y a emborracharse", family) == Verdict(
        Reason.ALCOHOL, ("cervezas", "emborracharse")
    )
    assert screen.theme(["RON"], family).reason is Reason.ALCOHOL
    assert not screen.text("Una limonada que ronronea", family).flagged
