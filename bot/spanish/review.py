"""Reporting a text, and the cards on which moderators judge it."""

from datetime import UTC, datetime

from bot.messages import Action

# Reporting

REPORT = Action("report", "🚩", "denunciar", "avisar a los moderadores")
PICK_TO_REPORT = Action(
    "pickreport", REPORT.emoji, REPORT.shortcut, REPORT.meaning, asks_which=True
)
WHICH = ("🚩 ¿Cuál quieres denunciar?", "Elige su número en la lista.")
REPORTED = "🚩 Gracias. Un moderador lo revisará."
REPORTED_AND_HIDDEN = "🚩 Gracias. Queda oculto hasta que lo revise un moderador."
ALREADY_APPROVED = "Un moderador ya ha revisado ese texto y lo ha dado por bueno."
TOO_MANY_REPORTS = "Has denunciado mucho en poco tiempo. Espera unos minutos."

# The queue

COMMAND = "revisar"
SUMMARY = "Moderadores: muestra los textos pendientes de revisión"
LIST = "ver"
LIST_SUMMARY = "Los casos pendientes, o los ya decididos para deshacer alguno"
PENDING = "pendientes"
DECIDED = "decididos"
MODERATORS_ONLY = "Eso es solo para los moderadores de esta comunidad."
RIGHTS_UNKNOWN = "No he podido comprobar tus permisos. Prueba otra vez en un momento."
WAITING = "Casos pendientes: {count}."
NONE_PENDING = "No queda nada por revisar."
NONE_DECIDED = "No hay más casos decididos."

APPROVE = Action("approve", "✅", "aprobar", "darlo por bueno", "Aprobar")
REMOVE = Action("remove", "❌", "retirar", "quitarlo del chat", "Retirar")
UNDO = Action("undo", "🔙", "deshacer", "reabrir el caso", "Deshacer")
NEXT = Action("next", "⏩", "siguiente", "otro caso pendiente", "Siguiente")
EARLIER = Action("earlier", "🕘", "anterior", "el decidido antes", "Anterior")

APPROVED = "Aprobado."
REMOVED = "Retirado."
UNDONE = "Deshecho: vuelve a estar pendiente."
TOO_LATE = "Ese caso ya estaba decidido, y vale la primera decisión."
NOT_UNDONE = "Esa decisión ya estaba deshecha."

# The card

CASE = "⚖️ Caso {number}"
ASKED = "Pedido: {order}"
WHY_REPORTED = "Motivo: denuncias de los jugadores ({count})"
WHY_HELD_BACK = "Motivo: el filtro lo retuvo por dudoso, y no llegó a publicarse"
MATCHED = "Palabras señaladas: {words}"
MODEL = "Modelo: {model}"
OPEN = "Estado: pendiente"
OPEN_AND_HIDDEN = "Estado: pendiente y oculto"
APPROVED_BY = "Estado: aprobado por {moderator} el {when}"
REMOVED_BY = "Estado: retirado por {moderator} el {when}"
FORGOTTEN_MODERATOR = "alguien que borró sus datos"
OPERATOR = "quien administra el bot"
STUCK = "⚠️ No tengo permiso para editar el mensaje publicado: si hace falta, bórralo a mano."


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%d/%m/%Y a las %H:%M UTC")
