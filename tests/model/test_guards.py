import pytest

from model.copy_index import CopyIndex
from model.guards import Fault, Guards
from model.orders import Creativity, Order
from model.plan import Example
from model.usage import Usage
from model.vocabulary import Themes

BODY = "Esta sidra llega desde un molino muy alto. Es dorada y huele a heno recién cortado."
CLOSING = "Quien la bebe cambia de bando con el viento."
TEXT = f"{BODY} {CLOSING}"
PLAN = {"kind": "bebida", "tone": "cómico", "base": "esta sidra cerveza"}


def find_fault(text=TEXT, name="La Veleta", written=(CLOSING,), themes=(), **order):
    guards = Guards(
        Usage.build([Example(PLAN, TEXT, "La Veleta")]),
        CopyIndex.build([[source] for source in written]),
    )
    return guards.find_fault(Example(PLAN, text, name), Order(**order), Themes(unknown=[*themes]))


@pytest.mark.parametrize(
    ("case", "fault"),
    [
        ({}, None),
        ({"text": TEXT[:-1]}, Fault.UNFINISHED),
        ({"text": f"{BODY} «{CLOSING}"}, Fault.UNFINISHED),
        ({"text": f"{BODY} <idea> {CLOSING}"}, Fault.UNFINISHED),
        ({"name": ""}, Fault.UNFINISHED),
        ({"text": BODY}, Fault.LENGTH),
        ({"themes": ["Zorvath"]}, Fault.OFF_THEME),
        ({"themes": ["Veleta", "MOLINO"]}, None),
        ({"text": TEXT.replace("viento", "heno")}, Fault.REPETITIVE),
        ({"text": TEXT.replace("dorada", "dorosa")}, Fault.UNKNOWN_WORD),
        ({"name": "Veleta de la Veleta"}, Fault.REPETITIVE),
        ({"name": "La Veletera"}, Fault.UNKNOWN_WORD),
        ({"text": f"Oh <3 Xyz, {TEXT}", "prefix": "Oh <3 Xyz,"}, None),
        ({"written": [TEXT.replace("viento", "frío")]}, Fault.COPIED),
        ({"written": TEXT.split(". ")}, Fault.COPIED),
        ({"text": TEXT.replace("viento", "heno"), "written": [TEXT], "kind": "chiste"}, None),
        ({"text": TEXT.replace("dorada", "dorosa"), "kind": "chiste"}, Fault.UNKNOWN_WORD),
        ({"creativity": Creativity.HIGH}, Fault.INHERITED_CLOSING),
        ({"creativity": Creativity.HIGH, "written": [BODY[:42]]}, None),
    ],
)
def test_each_fault_is_found(case, fault):
    assert find_fault(**case) == fault


def test_overlap_counts_one_source_at_a_time_and_skips_gaps():
    index = CopyIndex.build([["a b c d e f"], ["e f g h i"], ["b c … d e f g"]])
    assert index.overlap("a b c d e f g h i") == pytest.approx(2 / 5)


def test_usage_carries_over_to_nouns_of_the_same_gender():
    usage = Usage.build([Example(PLAN, "Prueba esta sidra.", "Sidra")])

    def unseen_pairs(base, text):
        return usage.count_unseen(Example({**PLAN, "base": base}, text, base.split()[1]), size=2)

    assert unseen_pairs("esta horchata refresco", "Prueba esta horchata.") == 0
    assert unseen_pairs("este ron destilado", "Prueba esta ron.") > 0
