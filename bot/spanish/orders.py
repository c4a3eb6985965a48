"""What can be ordered, and what comes with it."""

from typing import NamedTuple

from bot.messages import Action
from model.orders import JOKE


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
    Kind(JOKE, "chistes", "🃏", "Cuenta un chiste de taberna"),
)

LIKE = Action("up", "👍", "+", "me gusta")
DISLIKE = Action("down", "👎", "-", "no me gusta")
AGAIN = Action("again", "🔁", "otra", "repetir el pedido")
AGAIN_IN_SECRET = Action("againsecret", AGAIN.emoji, AGAIN.shortcut, AGAIN.meaning)
REVEAL = Action("reveal", "👀", "revelar", "enseñárselo a la mesa", "Revelar")

VOTE_SAVED = "{emoji} Voto guardado para «{name}»."
CARD_NOTE = "{kind} · tono {tone}"
FEWER = "Solo me han salido bien {served} de {asked}."
NOTHING = "No me ha salido nada digno de servirse. Prueba otra vez, o cambia el pedido."

SECRET = "🔒 Solo lo ves tú, hasta que lo reveles."
REVEALED = "🔓 Sale a la luz:"
REVEALED_THERE = "Revelado en el grupo."
NO_LONGER_ALLOWED = "No puedo revelarlo: las normas de esta comunidad ya no lo permiten."
NO_LONGER_THERE = "No puedo revelarlo: ya no puedes escribir en el grupo donde lo pediste."

# What stands in the place of a text that may not be shown

HIDDEN = ("🚩 Oculto", "Este texto está a la espera de que lo revise un moderador.")
REMOVED = ("❌ Retirado", "Un moderador ha retirado este texto.")
ERASED = ("🧹 Borrado", "Quien pidió este texto ha borrado sus datos.")
WITHDRAWN = "Ese texto ya no está disponible."
