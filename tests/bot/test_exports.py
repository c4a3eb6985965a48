"""Each format is read back as its program would read it."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.exports import Format, Row, Table, export, file_name

MARKUP = st.sampled_from(
    [
        *"\\*_~`|<>[]()#&@:;,=+-$%^\"'\n ",
        *("[[/r 1d6]]", "@UUID[Actor.x]", "`dice: 1d6`", "%%", "</b>", "&amp;", "1.", "🍺"),
    ]
)
TEXT = (
    st.lists(MARKUP | st.characters(categories=["L", "N", "P", "S"]), max_size=12)
    .map("".join)
    .filter(str.strip)
)
ROW = st.builds(Row, st.just("bebida"), TEXT, TEXT)
briefly = settings(max_examples=60)

PLACE = Row("lugar", "El Ancla", "Huele a brea.")
RUM = Row("bebida", "Ron Añejo", "Quema.", "4 cobres")
SOUP = Row("comida", "Sopa Boba", "Llena.", is_edited=True)
MENU = Table("El Ancla", (RUM, SOUP), PLACE)


def flat(text):
    return " ".join(text.split())


def read_markdown(data):
    return ElementTree.fromstring(f"<doc>{MarkdownIt('js-default').render(data.decode())}</doc>")


def read_csv(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=";"))


def test_a_menu_is_a_dice_roller_table():
    assert export("El Ancla", [MENU], Format.MARKDOWN).decode() == (
        "# El Ancla\n\n*Huele a brea.*\n\n"
        "| dice: 1d2 | El Ancla |\n| --- | --- |\n"
        "| 1 | **Ron Añejo**: Quema. *(4 cobres · bebida)* |\n"
        "| 2 | **Sopa Boba**: Llena. *(comida)* |\n\n"
        "^el-ancla\n"
    )


def test_tables_of_one_name_can_be_rolled_apart():
    text = export("Piratas", [MENU, MENU, Table("🍺", (RUM,))], Format.MARKDOWN).decode()
    assert re.findall(r"^\^(.*)", text, re.MULTILINE) == ["el-ancla", "el-ancla-bis", "tabla"]


@briefly
@given(TEXT, ROW)
def test_markdown_shows_any_text_literally(title, row):
    data = export(title, [Table(title, (row,), row)], Format.MARKDOWN)
    heading, place, table, _ = read_markdown(data)
    cells = ["".join(cell.itertext()) for cell in table.iterfind("./*/tr/*")]
    assert cells == ["dice: 1d1", flat(title), "1", f"{flat(row.name)}: {flat(row.text)}"]
    assert [heading.text, place.find("em").text] == [flat(title), flat(row.text)]
    assert [element.tag for element in table.iterfind(".//td/*")] == ["strong"]
    assert not re.search(r"`|\[\[|%%|==|(?<!\\)\$", data.decode())


def test_a_foundry_table_covers_its_formula():
    table = json.loads(export("Piratas", [MENU, Table("Bebidas", (RUM,) * 98)], Format.FOUNDRY))
    results = table["results"]
    assert (table["formula"], table["_stats"]["coreVersion"]) == ("1d100", "12.331")
    assert [result["range"] for result in results] == [[n, n] for n in range(1, 101)]
    assert len({re.fullmatch(r"[A-Za-z0-9]{16}", result["_id"])[0] for result in results}) == 100
    assert results[0]["text"] == "<b>Ron Añejo</b>: Quema. <i>(4 cobres · bebida)</i>"
    assert table["description"] == "<p><b>El Ancla</b>: Huele a brea.</p>"


@briefly
@given(ROW)
def test_foundry_gets_no_markup_roll_or_link(row):
    table = json.loads(export(row.name, [Table(row.name, (row,), row)], Format.FOUNDRY))
    expected = f"{row.name}: {row.text}".replace("[", "(").replace("]", ")")
    for html in (table["description"], f"<p>{table['results'][0]['text']}</p>"):
        paragraph = ElementTree.fromstring(html)
        assert "".join(paragraph.itertext()) == expected
        assert [element.tag for element in paragraph.iter()] == ["p", "b"]


def test_csv_suits_a_spanish_excel():
    data = export("El Ancla", [MENU], Format.CSV)
    assert data.startswith(b"\xef\xbb\xbf")
    assert read_csv(data) == [
        ["nombre", "descripción", "tipo", "precio", "tabla", "editado"],
        ["El Ancla", "Huele a brea.", "lugar", "", "El Ancla", ""],
        ["Ron Añejo", "Quema.", "bebida", "4 cobres", "El Ancla", ""],
        ["Sopa Boba", "Llena.", "comida", "", "El Ancla", "sí"],
    ]


@briefly
@given(TEXT, ROW)
def test_no_csv_cell_is_a_formula(title, row):
    _, (name, text, _, _, table, _) = read_csv(export(title, [Table(title, (row,))], Format.CSV))
    for cell, original in ((name, row.name), (text, row.text), (table, title)):
        assert cell in (original, f"'{original}")
        assert cell.lstrip()[0] not in "=+-@"


def test_json_holds_every_field():
    _, rum, soup = json.loads(export("El Ancla", [MENU], Format.JSON))
    assert rum == {
        "kind": "bebida",
        "name": "Ron Añejo",
        "text": "Quema.",
        "price": "4 cobres",
        "is_edited": False,
        "table": "El Ancla",
    }
    assert soup["is_edited"]


@pytest.mark.parametrize(
    ("title", "form", "name"),
    [
        ("La Maldición del Ñu", Format.MARKDOWN, "la-maldicion-del-nu.md"),
        ("../../.env", Format.CSV, "env.csv"),
        ("🐉", Format.FOUNDRY, "tabla.foundry.json"),
        ("a" * 300, Format.JSON, f"{'a' * 60}.json"),
    ],
)
def test_any_title_makes_a_safe_file_name(title, form, name):
    assert file_name(title, form) == name
