import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import spanish
from bot.commands.menu import OPTIONS as MENU_OPTIONS
from bot.commands.named import read_lone
from bot.commands.options import THEME, clean, read_options, read_order
from bot.errors import RefusalError
from bot.menu.lines import Level
from model.orders import Order

DRINK = spanish.orders.KINDS[0]
CURLY_SINGLE = "\N{LEFT SINGLE QUOTATION MARK}{}\N{RIGHT SINGLE QUOTATION MARK}"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", {}),
        ("3 SINIESTRA de dragon", {"count": 3, "tone": "siniestro", "themes": ["dragon"]}),
        ("dame tres bebidas mágicas, por favor", {"count": 3, "tone": "mágico"}),
        ("una bebida elegante\ncon miel.", {"tone": "elegante", "themes": ["miel"]}),
        ("de los siete mares", {"themes": ["siete", "mares"]}),
        ("de Drizzt Do'Urden", {"themes": ["Drizzt", "Do'Urden"]}),
        ("Do\N{RIGHT SINGLE QUOTATION MARK}Urden", {"themes": ["Do'Urden"]}),
        ("té con uña de dragón", {"themes": ["té", "uña", "dragón"]}),
        ("drago\N{COMBINING ACUTE ACCENT}n DRAGON", {"themes": ["dragón"]}),
        (": x2 de enanos para mi partida", {"count": 2, "themes": ["enanos"]}),
        ("torre alta", {"themes": ["torre", "alta"]}),
        (
            "tema: luna Tono=comica cantidad : 10",
            {"themes": ["luna"], "tone": "cómico", "count": 10},
        ),
        ("tono rustico tema mar", {"tone": "rústico", "themes": ["mar"]}),
        ('tema:"el cómico real" 2', {"themes": ["cómico", "real"], "count": 2}),
        ("tema:1492", {"themes": ["1492"]}),
        ("creatividad:ALTA", {"creativity": "alta"}),
        ("con creatividad baja", {"creativity": "baja"}),
        ("alta creatividad", {"creativity": "alta"}),
        ("muy creativas", {"creativity": "alta"}),
        ("poco creativa", {"creativity": "baja"}),
        ("2 inicio: Tres de los 4 magos", {"count": 2, "prefix": "Tres de los 4 magos"}),
        ("inicio:Aviso: no beber tono:cómico", {"prefix": "Aviso: no beber", "tone": "cómico"}),
        ('inicio: "Sin hielo," luna', {"prefix": "Sin hielo,", "themes": ["luna"]}),
        ("'La de Do'Urden' 2", {"prefix": "La de Do'Urden", "count": 2}),
    ],
)
def test_typed_options(typed, expected):
    assert read_order(DRINK, typed) == (Order(**expected), False)


@pytest.mark.parametrize("quotes", ['"{}"', "'{}'", "“{}”", "”{}”", "«{}»", "„{}“", CURLY_SINGLE])
def test_quotes_of_any_style_hold_the_opening(quotes):
    order, _ = read_order(DRINK, f"luna {quotes.format('Dos elegantes damas')} 3")
    assert order == Order(themes=["luna"], prefix="Dos elegantes damas", count=3)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("11", "del 1 al 10, y has puesto «11»"),
        ("0", "«0»"),
        ("-2", "«-2»"),
        ("cantidad:muchas", "«muchas»"),
        ("2 3", "dos valores de cantidad"),
        ("rústica elegante", "«rústico» y «elegante»"),
        ("tono:triste", "«triste» no vale como tono. Elige entre rústico,"),
        ("creatividad:máxima", "baja, normal o alta"),
        ("tono: cantidad:2", "Falta el valor de «tono»"),
        ("inicio:", "Falta el valor de «inicio»"),
        ("color:azul", "No conozco la opción «color»"),
        ('"Los enanos', "cerrar las comillas"),
        ("inicio: «Los enanos", "cerrar las comillas"),
        ("sol luna mar río", "has puesto 4: «sol, luna, mar y río»"),
        ("sin alcohol", "«sin»"),
        ("@everyone", "«@everyone» no me sirve"),
        ("🐉", "«🐉» no me sirve"),
        ("a" * 41, "hasta 40 letras"),
        ("inicio:" + " y" * 16, "hasta 15 palabras"),
        ("inicio:" + "a" * 121, "120 caracteres"),
        ("inicio: rojo \x1b[31m", "invisibles"),
        ("de " * 200, "500 caracteres"),
    ],
)
def test_bad_input_is_refused_with_its_cause(typed, cause):
    with pytest.raises(RefusalError) as refusal:
        read_order(DRINK, typed)
    assert cause in str(refusal.value)


def test_a_theme_field_holds_only_themes():
    order, _ = read_order(DRINK, {"tema": "los 3 cómicos", "inicio": ' Dijo:  "sí" '})
    assert order == Order(themes=["3", "cómicos"], prefix='Dijo: "sí"')


@given(
    st.permutations(["4", "cómicas", "de Neverwinter", "creativa", '"Un vino"', "por favor"]),
    st.sampled_from([" ", ", ", "\n", "  "]),
)
def test_the_order_of_options_does_not_matter(parts, separator):
    assert read_order(DRINK, separator.join(parts))[0] == Order(
        count=4, tone="cómico", themes=["Neverwinter"], creativity="alta", prefix="Un vino"
    )


PIECES = ["tema", "tono", "inicio", "cantidad", "creatividad", "alta", "creativa", *":=\"'« 3²-"]
NONSENSE = st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join)


@given(NONSENSE | st.dictionaries(st.sampled_from(PIECES), NONSENSE))
def test_any_input_gives_an_order_or_a_refusal(arguments):
    try:
        order, _ = read_order(DRINK, arguments)
    except RefusalError as refusal:
        said = str(refusal)
    else:
        said = order.prefix + "".join(order.themes)
        assert 1 <= order.count <= 10
    assert said.replace("\N{ZWJ}", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "themes", "is_secret"),
    [
        ("veneno en SECRETO", ("veneno",), True),
        ("una secreta", (), True),
        ("veneno por privado", ("veneno",), True),
        ("secreto:si", (), True),
        ("secreto:no", (), False),
        ("tema:secreto", ("secreto",), False),
        ("tema:secrteo elefante decreto", ("secrteo", "elefante", "decreto"), False),
        ({"secreto": "True"}, (), True),
        ({"secreto": "False"}, (), False),
    ],
)
def test_a_secret_is_asked_for_in_many_ways(arguments, themes, is_secret):
    assert read_order(DRINK, arguments) == (Order(themes=themes), is_secret)


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("veneno secrteo", "secreto"),
        ("veneno secret", "secreto"),
        ("secrteo:sí", "secreto"),
        ("sinietras", "siniestro"),
        ("majica", "mágico"),
        ("tono:elgante", "elegante"),
        ("cantida:3", "cantidad"),
    ],
)
def test_a_slip_gets_a_suggestion(typed, guess):
    with pytest.raises(RefusalError, match=f"¿Querías decir {guess}\\?"):
        read_order(DRINK, typed)


@pytest.mark.parametrize(
    ("typed", "themes", "level"),
    [
        ("pirata HUMILDE", ("pirata",), Level.HUMBLE),
        ("mesón lujoso", ("mesón",), Level.LAVISH),
        ("de lujo «Puerto Gris»", ("Puerto", "Gris"), Level.LAVISH),
        ("nivel:corriente", (), Level.COMMON),
    ],
)
def test_a_menu_has_a_level(typed, themes, level):
    given = read_options(typed, MENU_OPTIONS)
    assert (given.themes(), given.level()) == (themes, level)


def test_each_command_takes_only_its_own_options():
    assert read_order(DRINK, "humilde")[0].themes == ("humilde",)
    with pytest.raises(RefusalError, match="No conozco la opción «cantidad»"):
        read_options("3", MENU_OPTIONS)


def test_a_joined_emoji_is_no_invisible_character():
    assert clean("Piratas 🏴\N{ZWJ}☠️") == "Piratas 🏴\N{ZWJ}☠️"
    with pytest.raises(RefusalError, match="invisibles"):
        clean("Pira\N{ZWJ}tas")


@pytest.mark.parametrize(("typed", "value"), [("Tema: mar", "mar"), ("temas raros", "temas raros")])
def test_a_lone_option_loses_only_its_own_name(typed, value):
    assert read_lone(typed, THEME) == value
