"""What can be ordered, and what comes with it."""

from typing import NamedTuple

from bot.messages import Action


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

LIKE = Action("up", "👍", "+", "me gusta")
DISLIKE = Action("down", "👎", "-", "no me gusta")
AGAIN = Action("again", "🔁", "otra", "repetir el pedido")

VOTE_SAVED = "{emoji} Voto guardado para «{name}»."
CARD_NOTE = "{kind} · tono {tone}"
FEWER = "Solo me han salido bien {served} de {asked}."
NOTHING = "No me ha salido nada digno de servirse. Prueba otra vez, o cambia el pedido."
