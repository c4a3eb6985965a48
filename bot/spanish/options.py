"""The options of an order, the words that may be typed for them, and what can be wrong."""

from bot.menu.lines import Level
from model.orders import Creativity

THEME = "tema"
TONE = "tono"
COUNT = "cantidad"
PREFIX = "inicio"
CREATIVITY = "creatividad"
SECRET = "secreto"
LEVEL = "nivel"

THEME_SUMMARY = "Hasta {most} palabras en las que inspirarme, o un nombre de tu campaña"
TONE_SUMMARY = "El aire que tendrá el texto"
COUNT_SUMMARY = "Cuántos textos quieres"
PREFIX_SUMMARY = "Las primeras palabras del texto, para que yo lo continúe"
CREATIVITY_SUMMARY = "Cuánto me arriesgo al inventar"
SECRET_SUMMARY = "Solo lo verás tú, hasta que lo reveles"
LEVEL_SUMMARY = "La categoría del local, y de sus precios"

# Typed words, in lower case and without accents

FILLER = frozenset({
    "a", "al", "algo", "como", "con", "dame", "de", "del", "e", "el", "en", "estilo", "favor",
    "genera", "gracias", "hazme", "inventa", "la", "las", "lo", "los", "mas", "mi", "mis", "muy",
    "necesito", "o", "otra", "otras", "otro", "otros", "para", "partida", "ponme", "por", "porfa",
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
SECRET_WORDS = (SECRET, "privado")
YES, NO = "sí", "no"
FLAGS = {"si": YES, "true": YES, "no": NO, "false": NO}
LEVEL_WORDS = {"barata": Level.HUMBLE, "pobre": Level.HUMBLE, "lujo": Level.LAVISH}
FAVOURITE_THEMES = (
    "dragón", "pirata", "enano", "elfo", "bruja", "luna", "mar", "bosque", "fuego", "hielo",
    "desierto", "fantasma",
)  # fmt: skip
# True words that are one letter away from a tone, and so are no slip of the finger.
LOOKALIKES = (
    "colico", "comic", "comics", "comicio", "comida", "comino", "conico", "cosmico", "cromico",
    "elefante", "magia", "marica", "matico",
)  # fmt: skip

# Bad input

TOO_LONG = "Ese pedido es demasiado largo: el máximo son {most} caracteres."
BAD_CHOICE = "«{value}» no vale como {option}. Elige entre {choices}."
BAD_COUNT = "La cantidad tiene que ser un número del 1 al {most}, y has puesto «{value}»."
MISSING_VALUE = "Falta el valor de «{option}»."
CONFLICT = "Has puesto dos valores de {option}: «{first}» y «{second}». Quédate con uno."
UNKNOWN_OPTION = "No conozco la opción «{value}». Tengo {options}."
BAD_NUMBER = "«{value}» no vale como {option}: pon un número del {least} al {most}."
MISTYPED = "¿Querías decir {guess}? Si de verdad es el tema, escribe «tema:{value}»."
UNCLOSED_QUOTE = "Te falta cerrar las comillas."
TOO_MANY_THEMES = "El tema admite hasta {most} palabras, y has puesto {count}: «{words}»."
THEME_TOO_LONG = "Cada palabra del tema puede tener hasta {most} letras."
BAD_THEME = "«{value}» no me sirve de tema: usa solo letras latinas y números."
NEGATED_THEME = "No sé dejar cosas fuera («{value}»). Dime mejor lo que sí quieres."
PREFIX_TOO_LONG = "El inicio admite hasta {words} palabras y {characters} caracteres."
UNPRINTABLE = "El pedido lleva caracteres invisibles. Escríbelo de nuevo, sin copiar y pegar."
