"""/ajustes."""

from bot.messages import Action, Card, Platform, Reply

COMMAND = "ajustes"
SUMMARY = "Moderadores: muestra o cambia los ajustes de esta comunidad"

DESK = "canal"
FAMILY = "familiar"
BLOCK = "bloquear"
ALLOW = "permitir"
DROP = "quitar"
PLAYER_QUOTA = "cupo_jugador"
CHAT_QUOTA = "cupo_chat"
REPORTS = "denuncias"
RESET = "restablecer"

DESK_SUMMARY = "El canal privado al que envío los textos por revisar"
FAMILY_SUMMARY = "Sin alcohol ni tono siniestro"
BLOCK_SUMMARY = "Palabras que no quieres ver, separadas por comas"
ALLOW_SUMMARY = "Palabras que el filtro debe dejar pasar, separadas por comas"
DROP_SUMMARY = "Palabras que dejan de estar bloqueadas o permitidas"
PLAYER_QUOTA_SUMMARY = "Pedidos por minuto de cada jugador"
CHAT_QUOTA_SUMMARY = "Pedidos por minuto de toda la comunidad"
REPORTS_SUMMARY = "Cuántos jugadores tienen que denunciar un texto para ocultarlo"
RESET_SUMMARY = "Lo que vuelve a estar como al principio"

ALL_WORDS = "palabras"
ALL_LIMITS = "límites"
OWN_CHAT = "privado"

SAVED = "Ajustes guardados."
TITLE = "⚙️ Ajustes"
OVERVIEW = """\
Canal de moderación: {desk}
Modo familiar: {family}
Palabras bloqueadas: {blocked}
Palabras permitidas: {allowed}
Pedidos por minuto: {player_quota} por jugador y {chat_quota} en total
Denuncias para ocultar un texto: {reports}"""
HOW_TITLE = "Para cambiarlos"
HOW = """\
/ajustes familiar:sí
/ajustes bloquear:acelga, nabo (también permitir y quitar)
/ajustes cupo_jugador:6 cupo_chat:20 denuncias:2
/ajustes restablecer:canal (o palabras, o límites)"""
HOW_DESK = {
    Platform.DISCORD: "/ajustes canal:#moderación, un canal privado en el que yo pueda escribir",
    Platform.TELEGRAM: (
        "/ajustes canal:privado, o canal: y el código que da /ajustes en el grupo de moderadores. "
        "El de este chat es {chat}"
    ),
    Platform.CONSOLE: "En la consola no hay canal de moderación ni cupos.",
}

WORDS = Action("words", "📋", "palabras", "ver las listas", "Ver las palabras")
BLOCKED_TITLE = "Palabras bloqueadas"
ALLOWED_TITLE = "Palabras permitidas"
NO_WORDS = "Ninguna."

NOT_WHEN_ALONE = "En un chat privado solo puedes cambiar {options}."
BAD_WORD = "Cada palabra o expresión necesita alguna letra, y puede tener hasta {most} caracteres."
TOO_MANY_WORDS = "Cada lista admite hasta {most} palabras. Quita alguna primero."
NOT_LISTED = "«{word}» no está en ninguna de las dos listas."
BAD_DESK = "No reconozco ese canal.\n{how}"
DESK_IS_PUBLIC = "Los jugadores verían ahí los casos. Elige un canal solo para moderadores."
DESK_IS_FOREIGN = "No encuentro ese canal entre los que administras, o no me habéis añadido a él."
DESK_IS_SHUT = (
    "No puedo escribir ahí. En Discord, dame permiso para ver el canal, enviar mensajes e insertar "
    "enlaces; en Telegram, añádeme al grupo o abre un chat conmigo."
)
DESK_GREETING = Reply(cards=(Card("⚖️ Moderación", "Aquí enviaré los textos por revisar."),))
