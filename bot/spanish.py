"""Everything that players read, and the words that they may type."""

from typing import NamedTuple

from bot.messages import Action
from model.orders import Creativity


class Kind(NamedTuple):
    name: str
    plural: str
    emoji: str
    summary: str


KINDS = (
    Kind("bebida", "bebidas", "🍺", "Inventa una bebida de taberna"),
    Kind("comida", "comidas", "🍲", "Inventa un plato"),
    Kind("planta", "plantas", "🌿", "Inventa una planta"),
    Kind("criatura", "criaturas", "🐉", "Inventa una criatura"),
    Kind("lugar", "lugares", "🏰", "Inventa un edificio o un paraje"),
)

# Buttons

LIKE = Action("up", "👍", "+", "me gusta")
DISLIKE = Action("down", "👎", "-", "no me gusta")
AGAIN = Action("again", "🔁", "otra", "repetir el pedido")

VOTE_SAVED = "{emoji} Voto guardado para «{name}»."
UNKNOWN_BUTTON = "Ese botón ya no sirve aquí. Haz un pedido nuevo."

# Options

THEME = "tema"
TONE = "tono"
COUNT = "cantidad"
PREFIX = "inicio"
CREATIVITY = "creatividad"

THEME_SUMMARY = "Hasta {most} palabras que la inspiren, o un nombre de tu campaña"
TONE_SUMMARY = "El aire que tendrá el texto"
COUNT_SUMMARY = "Cuántas quieres"
PREFIX_SUMMARY = "Las primeras palabras del texto, para que yo lo continúe"
CREATIVITY_SUMMARY = "Cuánto me arriesgo al inventar"

# Typed words, in lower case and without accents

FILLER = frozenset({
    "a", "al", "algo", "como", "con", "dame", "de", "del", "e", "el", "en", "estilo", "favor",
    "la", "las", "lo", "los", "mas", "mi", "mis", "muy", "o", "para", "ponme", "por", "porfa",
    "que", "quiero", "sea", "sean", "sobre", "su", "sus", "tipo", "u", "un", "una", "unas", "uno",
    "unos", "y",
})  # fmt: skip
NEGATIONS = frozenset({"sin", "no", "ni"})
NUMBERS = {
    "dos": 2, "tres": 3, "cuatro": 4, "cinco": 5, "seis": 6, "siete": 7, "ocho": 8, "nueve": 9,
    "diez": 10,
}  # fmt: skip
CREATIVITY_PHRASES = {
    r"poco creativ[ao]s?": Creativity.LOW,
    r"creativ[ao]s?": Creativity.HIGH,
}

# Bad input

UNKNOWN_COMMAND = "No conozco ese comando. Escribe /ayuda para ver la carta."
TOO_LONG = "Ese pedido es demasiado largo: el máximo son {most} caracteres."
BAD_CHOICE = "«{value}» no vale como {option}. Elige entre {choices}."
BAD_COUNT = "La cantidad tiene que ser un número del 1 al {most}, y has puesto «{value}»."
MISSING_VALUE = "Falta el valor de «{option}»."
CONFLICT = "Has puesto dos valores de {option}: «{first}» y «{second}». Quédate con uno."
UNKNOWN_OPTION = "No conozco la opción «{value}». Tengo {options}."
UNCLOSED_QUOTE = "Te falta cerrar las comillas."
TOO_MANY_THEMES = "El tema admite hasta {most} palabras, y has puesto {count}: {words}."
THEME_TOO_LONG = "Cada palabra del tema puede tener hasta {most} letras."
BAD_THEME = "«{value}» no me sirve de tema: usa solo letras latinas y números."
NEGATED_THEME = "No sé dejar cosas fuera («{value}»). Dime mejor lo que sí quieres."
PREFIX_TOO_LONG = "El inicio admite hasta {words} palabras y {characters} caracteres."
UNPRINTABLE = "El pedido lleva caracteres invisibles. Escríbelo de nuevo, sin copiar y pegar."

# Results and faults

CARD_NOTE = "{kind} · tono {tone}"
FEWER = "Solo me han salido bien {served} de {asked}."
NOTHING = "No me ha salido nada digno de servirse. Prueba otra vez, o cambia el pedido."
BUSY = "La barra está a rebosar. Vuelve a pedir dentro de un momento."
TOO_SLOW = "Tu pedido estaba tardando demasiado y lo he cancelado. Prueba otra vez."
WORKER_FAILED = "Se me ha caído la bandeja con tu pedido. Prueba otra vez en unos segundos."
STORE_FAILED = "No he podido apuntarlo en el libro de la taberna. Prueba otra vez en un momento."
UNEXPECTED = "Algo ha salido mal en la trastienda. Prueba otra vez."
UNDELIVERABLE = "No he podido publicar la respuesta. Prueba otra vez."
CLOSING = "La taberna está cerrando. Vuelve dentro de un momento."

# Help

HELP = "ayuda"
HELP_ALIASES = ("start", "help")
HELP_SUMMARY = "Explica qué pedir y cómo"
HELP_INTRO = "Invento cosas para tus partidas de rol, listas para leer en voz alta."
HELP_COMMANDS = "La carta"
HELP_OPTIONS = "Pide a tu gusto"
HELP_EXAMPLES = "Por ejemplo"
HELP_BUTTONS = "Los botones"
RANGE = "de {least} a {most}"
TYPED_EXAMPLES = (
    "/{kind} dragón",
    "/{kind} 3 siniestras de luna",
    '/{kind} creativa "Los enanos"',
)
FIELD_EXAMPLES = (
    "/{kind} tema:dragón",
    "/{kind} cantidad:3 tono:siniestro tema:luna",
    "/{kind} creatividad:alta inicio:Los enanos",
)

# The console

PROMPT = "taberna> "
WELCOME_TITLE = "🍺 Taberna"
WELCOME = "Pasa y siéntate. Escribe /{command} para empezar, o /ayuda para ver la carta."
WELCOME_KEYS = "Tab completa · ↑ recupera lo anterior · /salir o Ctrl-D para irte"
EXIT = "salir"
EXIT_SUMMARY = "Cierra la consola"
GOODBYE = "¡Buen viaje!"
WAITING = "Marchando…"
NO_BUTTONS = "Aún no hay nada sobre la mesa. Pide algo primero."
WHICH_CARD = "Dime cuál, del 1 al {most}. Por ejemplo: {shortcut}1"
NO_NUMBER = "Aquí no hace falta número: escribe solo {shortcut}"
TYPE_TO_PRESS = "Escribe"


def either(words: list[str]) -> str:
    return _series(words, "o")


def all_of(words: list[str]) -> str:
    return _series(words, "y")


def _series(words: list[str], conjunction: str) -> str:
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"
