"""The same three drinks, in every spelling that we could think of, read as the same entries."""

import csv
import io
import json
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.exports import Format, Row, Table, export, file_name
from training.errors import TrainingError
from training.importing.reading import read_entries

DRINKS = [
    (
        "Sidra del Ñandú",
        "Sidra turbia de pera que los arrieros enfrían en el río. Huele a hierba cortada y deja"
        " la lengua verde durante 1d4 horas.",
    ),
    (
        "Trago Corta-Nieblas",
        "Aguardiente de enebro, seco y claro, que toman los fareros. Su lema: «arriba, siempre»."
        " Quien lo beba debe superar una tirada de salvación de Constitución CD 13 o caer.",
    ),
    (
        "Vino de los 7 Pozos",
        "Tinto espeso que reposa 20 años bajo tierra; sabe a higo, a piedra mojada y a humo."
        " Se sirve en cuencos de barro (+2 a Carisma).",
    ),
]
INTRO = "Estas son las bebidas que sirve el posadero cuando alguien pide algo."


def each(template, between="\n", width=0, indent=""):
    items = [template.format(i=i, n=n, t=t, N=n.upper()) for i, (n, t) in enumerate(DRINKS, 1)]
    if width:
        wrap = textwrap.TextWrapper(width, subsequent_indent=indent, break_on_hyphens=False)
        items = ["\n".join(map(wrap.fill, item.split("\n"))) for item in items]
    return between.join(items) + "\n"


def sheet(header, cells, delimiter=","):
    output = io.StringIO()
    rows = [cells(i, n, t) for i, (n, t) in enumerate(DRINKS, 1)]
    csv.writer(output, delimiter=delimiter, lineterminator="\n").writerows([*header, *rows])
    return output.getvalue()


MARKS = [
    "",
    "{i}. ",
    "{i}) ",
    "({i}) ",
    "{i}.- ",
    "{i}.",
    "0{i} ",
    "{i} ",
    "{i} - ",
    "{i}: ",
    "{i}\t",
]
MARKS += [
    "#{i} ",
    "[{i}] ",
    "{i}º ",
    "{i}1-{i}9 ",
    "{i}1\u2013{i}9. ",
    "**{i}.** ",
    "a) ",
    "- {i}. ",
]
MARKS += ["- ", "* ", "+ ", "• ", "•\t", "- [ ] ", "> - ", "    - "]
ITEMS = [
    "{n} - {t}",
    "{n}: {t}",
    "{n} — {t}",
    "{n}—{t}",
    "{n} \u2013 {t}",
    "{n} -- {t}",
    "{n}. {t}",
]
ITEMS += [
    "{n} | {t}",
    "{n}\t{t}",
    "{n} = {t}",
    "{n} : {t}",
    "{N}: {t}",
    '"{n}": {t}',
    "«{n}» - {t}",
]
ITEMS += ["**{n}**: {t}", "**{n}:** {t}", "**{n}.** {t}", "***{n}.*** {t}", "**{n}** {t}"]
ITEMS += ["__{n}__ - {t}", "*{n}* - {t}", "<b>{n}</b>: {t}", "[[{n}]]: {t}", "[{n}](x.md) - {t}"]
ITEMS += ["{n} (2 po): {t}", "**{n}** (rara): {t}", "{n} (precio: 3 mo) - {t}", "**{n}** - *{t}*"]
ITEMS += ["{n}\n{t}", "{n}:\n   {t}", "**{n}**\n{t}", "**{n}**  \n   {t}", "{n}\n   - {t}"]
ITEMS += ["{n}: {t}\n   - Precio: 2 po\n   - Graduación: alta"]
TABLE = "| {i} | {n} | {t} |"

OUTLINES = [
    *(each(mark + "{n} - {t}") for mark in MARKS),
    *(each(mark + item) for item in ITEMS for mark in ("", "{i}. ")),
    *(
        each(item, between, width, indent)
        for item in ("{i}. {n} - {t}", "{n}: {t}", "### {n}\n{t}")
        for width in (44, 60, 72, 80)
        for between, indent in (("\n", ""), ("\n\n", ""), ("\n", "   "))
    ),
    each("**{i}. {n}**: {t}"),
    each("{N}\n{t}", "\n\n"),
    each("{n}\n-----\n{t}", "\n\n"),
    each("### {i}. {n}\n\n{t}", "\n\n"),
    each("### {n}\n*Poción, rara*\n\n> {t}\n\n- Precio: 2 po\n- Graduación: alta", "\n\n---\n"),
    each("### {n}\n{t}\n\n- CA 13\n- 11 PG\n\n| FUE | DES |\n|-|-|\n| 12 (+1) | 9 |", "\n\n"),
    each("### {n}\n#### Descripción\n{t}", "\n\n"),
    each("Nombre: {n}\nPrecio: 2 po\nDescripción: {t}", "\n\n"),
    each('- name: "{n}"\n  description: "{t}"'),
    "- Cervezas y vinos\n" + each("  - {n}: {t}"),
    "| d3 | Bebida | Descripción |\n|--:|---|:-:|\n" + each(TABLE),
    "| | | |\n|-|-|-|\n" + each(TABLE),
    "| Tirada | Cómo la llaman | Qué es |\n|-|-|-|\n" + each(TABLE),
    each(TABLE),
    "Name | Description\n--- | ---\n" + each("{n} | {t}"),
    "| d100 | Result |\n|-|-|\n" + each("| {i}1-{i}9 | **{n}.** {t} |"),
    "| Bebida | Efecto | Precio |\n|-|-|-|\n" + each("| [[x|{n}]] | {t} | 2 po |"),
    "| d6 | Bebida |\n|-|-|\n" + each("| {i} | **{n}**<br>{t} |"),
    "| d4 | Bebida | d4 | Bebida |\n|-|-|-|-|\n|1|{}: {}|3|{}: {}|\n|2|{}: {}| | |\n".format(
        *(part for drink in DRINKS for part in drink)
    ),
]
SURROUNDINGS = [
    "{}",
    "BEBIDAS DE LA CASA\n\n{}",
    f"---\ntitle: Bebidas\ntags:\n  - rol\n---\n# Carta (1d3)\n\n{INTRO}\n\n{{}}\n"
    f"## Notas\n\n{INTRO}\n\nNota: {INTRO}\n",
]

SHEETS = [
    *(
        sheet(header, cells, delimiter)
        for delimiter in ",;\t|"
        for header, cells in [
            ([], lambda i, n, t: [n, t]),
            ([], lambda i, n, t: [t, n]),
            ([], lambda i, n, t: [f"{i}1-{i}9", "común", n, f"{i} po", t]),
            ([], lambda i, n, t: [i, f"{n} - {t}"]),
            ([["Bebidas de la casa", ""], [], ["NOMBRE ", "Descripcion"]], lambda i, n, t: [n, t]),
            ([["Description", "Drink name", "Notes"]], lambda i, n, t: [t, n, INTRO * 3]),
            ([["d20", "Bebida", "Efecto", "Rareza"]], lambda i, n, t: [i, n, t, "muy rara"]),
            ([["Nombre de la bebida", "Qué es"]], lambda i, n, t: [n, t.replace(". ", ".\n")]),
            ([["Bebida"]], lambda i, n, t: [f"{i}. {n}: {t}"]),
        ]
    ),
    "sep=;\nnombre;texto\n" + each("{n};{t};;"),
    "name, description\n" + each('"{n}", "{t}"'),
    each("{n},{t}"),
    each("{n}: {t}"),
]

LINES = [f"{n} - {t}" for n, t in DRINKS]
RECORDS = [{"id": 1, "Nombre": n, "descripción": t, "tags": ["a b", "c"]} for n, t in DRINKS]
DOCUMENTS = [
    LINES,
    [f"{i}. {line}" for i, line in enumerate(LINES, 1)],
    RECORDS,
    DRINKS,
    [["name", "text"], *DRINKS],
    [LINES[:2], LINES[2:]],
    dict(DRINKS),
    [{n: t} for n, t in DRINKS],
    {n: {"desc": t, "price": "2 gp"} for n, t in DRINKS},
    {f"{i}1-{i}9": line for i, line in enumerate(LINES)},
    {f"drink_{i}": record for i, record in enumerate(RECORDS)},
    [{"n": n, "cuerpo": t, "peso": 1} for n, t in DRINKS],
    [{"roll": [1, 2], "result": line} for line in LINES],
    [{"drinkName": n, "description": t.replace(". ", ".|").split("|")} for n, t in DRINKS],
    [{"name": n, "system": {"description": {"value": f"<p>{t}</p>"}}} for n, t in DRINKS],
    {"version": 2, "Ciudad": {"Puerto": LINES[:1], "Barrio alto": RECORDS[1:]}},
    {"name": "Mi lista", "description": INTRO, "items": LINES},
    {"title": "Mi lista", "author": INTRO, "bebidas": dict(DRINKS)},
    {"name": "Carta", "results": [{"name": n, "description": f"<p>{t}</p>"} for n, t in DRINKS]},
]


@pytest.fixture
def read(tmp_path):
    def read(content, name="lista.txt", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return read_entries(path, "utf-8")

    return read


def kept(entries):
    return [(entry.name, entry.text) for entry in entries if not entry.fault]


def misread(read, contents, name):
    return {c: found for c in contents if (found := kept(read(c, name))) != DRINKS}


@pytest.mark.parametrize("around", SURROUNDINGS, ids=["alone", "titled", "in a note"])
def test_text_and_markdown(read, around):
    assert misread(read, (around.format(outline) for outline in OUTLINES), "lista.md") == {}


def test_spreadsheets(read):
    assert misread(read, SHEETS, "lista.CSV") == {}


def test_json(read):
    contents = [json.dumps(doc, indent=indent) for doc in DOCUMENTS for indent in (None, 1)]
    assert misread(read, contents, "lista.json") == {}


def test_json_lines(read):
    lists = (doc for doc in DOCUMENTS if isinstance(doc, list))
    assert misread(read, ("\n\n".join(map(json.dumps, doc)) for doc in lists), "a.jsonl") == {}


def test_the_content_tells_when_the_name_does_not(read):
    contents = [json.dumps(RECORDS), SHEETS[13], SHEETS[20]]
    assert misread(read, contents, "lista.txt") == {}


def test_as_other_systems_save_it(read):
    content = each("{i}. {n} - {t}")
    spellings = [
        "\ufeff" + content.replace("\n", "\r\n"),
        content.replace("\n", "\r"),
        content.replace(" ", "\xa0"),
        content.replace("í", "i\u0301").replace("ier", "i\xader"),
        content.replace("arrieros", "arrie-\nros"),
    ]
    assert misread(read, spellings, "lista.txt") == {}


@pytest.mark.parametrize("form", Format)
def test_our_own_exports(read, form):
    drinks = [*DRINKS, ("Ron d'Arc & Cía", '¡Lleva "100%" de a|b; 2 < 3, y #1!')]
    rows = tuple(Row("bebida", name, text, "4 cobres") for name, text in drinks)
    content = export("Mi taberna", [Table("Mi taberna", rows)], form)
    assert kept(read(content, file_name("Mi taberna", form))) == drinks


@pytest.mark.parametrize("template", ["{t}", "{i}. {t}", "- {t}"])
@pytest.mark.parametrize("title", ["", "BEBIDAS DE LA CASA\n\n"])
def test_texts_with_no_names(read, template, title):
    assert kept(read(title + each(template))) == [("", text) for _, text in DRINKS]


def test_a_number_that_opens_a_name_stays(read):
    entries = read(f"7 Pozos: {INTRO}\n- 300 Lanzas: {INTRO}\n2. 40 Ladrones: {INTRO}")
    assert [entry.name for entry in entries] == ["7 Pozos", "300 Lanzas", "40 Ladrones"]


def test_a_name_is_not_taken_for_a_label(read):
    entries = read(f"El Dado: {INTRO}\nLa Fuente: {INTRO}")
    assert kept(entries) == [("El Dado", INTRO), ("La Fuente", INTRO)]


def test_lists_typed_in_a_hurry(read):
    assert kept(read("sidra vieja - turbia y muy fría\nron negro: sabe a brea quemada")) == [
        ("sidra vieja", "Turbia y muy fría."),
        ("ron negro", "Sabe a brea quemada."),
    ]


def test_a_bold_name_that_opens_its_sentence(read):
    (entry,) = read("- **Sidra vieja** que sabe a pera.")
    assert (entry.name, entry.text) == ("Sidra vieja", "Sidra vieja que sabe a pera.")


def test_entries_know_their_lines(read):
    assert [e.line for e in read("---\na: b\n---\n" + each("{i}. {n}\n{t}"))] == [4, 6, 8]
    assert [e.line for e in read(SHEETS[7], "a.csv")] == [2, 4, 7]
    assert [e.line for e in read(json.dumps(LINES * 2, indent=1))] == [2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (SHEETS[0].encode("cp1252"), "a.csv", "not utf-8 text.*CSV UTF-8"),
        (SHEETS[0].encode("utf-16"), "a.txt", "not utf-8 text"),
        (b"PK\3\4\0\0", "a.xlsx", "not plain text"),
        (r"{\rtf1 Sidra}", "a.rtf", "not plain text"),
        ('{"a": "b c"}\n{"a": }', "a.jsonl", "line 2: not valid JSON"),
        ("[" * 100_000, "a.json", "nested too deeply"),
        ('a;b\nc;d\ne;"f\ng;h', "a.csv", "line 3: a quotation mark"),
        ("a," * 300, "a.csv", "line 1: over 200 columns"),
        ("\n# Bebidas\n", "a.md", "holds no list"),
        ("", "a.txt", "holds no list"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_read_says_why(read, content, name, cause):
    with pytest.raises(TrainingError, match=cause):
        read(content, name)


PIECES = [*"\n\n\n \t|-*_#>:;,.\"'()[]{}\\1", "Nombre", "Texto", "Sidra", "de pera", "<b>", "1. "]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from(["a.md", "a.csv", "a.json"]))
def test_any_file_gives_entries_or_a_message(tmp_path_factory, pieces, name):
    path, content = tmp_path_factory.getbasetemp() / name, "".join(pieces)
    path.write_text(content)
    try:
        lines = [entry.line for entry in read_entries(path, "utf-8")]
    except TrainingError as error:
        assert name in str(error)  # noqa: PT017
    else:
        assert set(lines) <= set(range(1, content.count("\n") + 2))
