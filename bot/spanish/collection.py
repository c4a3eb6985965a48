"""⭐ and /coleccion."""

from bot.messages import Action

COMMAND = "coleccion"
SUMMARY = "Lo que has guardado con ⭐: míralo, búscalo, sortéalo o cámbialo"

CAMPAIGN = "campaña"
CAMPAIGN_SUMMARY = "Abre esa campaña, o la crea. Lo que guardes irá a ella"
SEARCH = "buscar"
SEARCH_SUMMARY = "Palabras que recuerdes, y cuándo fue: cerveza semana pasada"
DRAW = "azar"
DRAW_SUMMARY = "Saca algo al azar de la campaña abierta"
ANYTHING = "todo"
SHOW = "ver"
SHOW_SUMMARY = "El número de un texto o de una carta"
RENAME = "renombrar"
RENAME_SUMMARY = "El número y el nombre nuevo: 12 Ron del Capitán. O bien: campaña Piratas"
EDIT = "editar"
EDIT_SUMMARY = "El número y el texto nuevo. En una carta, 12.3 es su línea 3"
MOVE = "mover"
MOVE_SUMMARY = "El número y la campaña a la que va: 12 Piratas"
DELETE = "borrar"
DELETE_SUMMARY = "El número de lo que sobra, o la palabra campaña"

# Buttons

KEEP = Action("keep", "⭐", "guardar", "guardar en tu colección")
PICK_TO_KEEP = Action("pickkeep", KEEP.emoji, KEEP.shortcut, KEEP.meaning, asks_which=True)
KEEP_MENU = Action("keepmenu", KEEP.emoji, KEEP.shortcut, KEEP.meaning, "Guardar")
OPEN = Action("kept", "🔎", "ver", "abrirlo")
BACK = Action("newer", "👈", "atrás", "página anterior")
FORWARD = Action("older", "👉", "más", "página siguiente")
RANDOM = Action("draw", "🔮", "azar", "sacar uno al azar", "Al azar")
CAMPAIGNS = Action("campaigns", "📚", "campañas", "ver tus campañas", "Campañas")
CHOOSE = Action("campaign", "📖", "abrir", "abrir esa campaña")
CHANGE = Action("change", "📝", "editar", "cómo cambiarlo", "Editar")
UNLOCK = Action("unlock", "🔓", "destapar", "quitarle el secreto", "Quitar el secreto")
DISCARD = Action("discard", "🚮", "borrar", "borrarlo de tu colección", "Borrar")
CONFIRM = Action("discarded", "🔥", "confirmar", "borrarlo para siempre", "Sí, borrar")
CONFIRM_CAMPAIGN = Action(
    "disband", CONFIRM.emoji, CONFIRM.shortcut, CONFIRM.meaning, CONFIRM.caption
)

# Keeping

FIRST_CAMPAIGN = "Mi campaña"
WHICH = ("⭐ ¿Cuál guardo?", "Elige su número.")
KEPT = "⭐ Guardado en «{campaign}» con el n.º {number}. Lo tienes en /coleccion."
ALREADY_KEPT = "Ya lo tenías en «{campaign}», con el n.º {number}."
FULL = "Tu colección está llena: caben {most} cosas. Exporta y borra alguna campaña."

# Looking

PAGE_TITLE = "📖 {campaign}"
PAGE = "{count} en total · página {page} de {pages}"
EMPTY = "Aquí no hay nada todavía. Pulsa ⭐ bajo un texto o una carta para guardarlo."
NOTHING_KEPT = (
    "Tu colección está vacía. Pulsa ⭐ bajo un texto o una carta para guardarlo, y abre una "
    "campaña con /coleccion campaña:Piratas."
)
FOUND_TITLE = "🔎 Encontrado: {count}"
FOUND = "De todas tus campañas, empezando por lo último que guardaste."
FOUND_MORE = "Te enseño lo último. Añade alguna palabra para afinar."
NOT_FOUND = "No encuentro nada así en tu colección."
NO_SUCH_NUMBER = "No tienes nada con el n.º {number}. Mira los números en /coleccion."
NO_SUCH_LINE = "El n.º {number} no tiene esa línea."
NUMERAL = "n.º {number}"
SECRET_MARK = "🔒"
EDITED_MARK = "✍ con tus palabras"
CAMPAIGNS_TITLE = "📚 Tus campañas"
OPEN_MARK = "(abierta)"
NEW_CAMPAIGN_HINT = "Para crear otra: /coleccion campaña:Piratas"

# Changing

CHANGE_TITLE = "📝 Copia una de estas órdenes y cámbiala a tu gusto"
CHANGE_HELP = """\
/coleccion renombrar:{number} {name}

/coleccion editar:{number} {text}

/coleccion mover:{number} Otra campaña"""
LINE_HELP = "Para una línea de la carta, pon {number}.1, {number}.2… en lugar de {number}."
FOUNDED = "Campaña nueva. Lo que guardes con ⭐ irá aquí."
OPENED = "Campaña abierta. Lo que guardes con ⭐ irá aquí."
CHANGED = "Cambiado."
MOVED = "Ahora está en «{campaign}»."
UNLOCKED = "Tu copia ya no es secreta, y saldrá al exportar."
DELETED = "Borrado."
SURE = "🚮 ¿Lo borro para siempre?"
SURE_OF_CAMPAIGN = "«{campaign}», y todo lo que tiene: {count} en total."
USAGE = "Escríbelo así: /coleccion {verb}:{example}"
EXAMPLES = {
    SHOW: "12",
    RENAME: "12 Ron del Capitán",
    EDIT: "12 El texto nuevo",
    MOVE: "12 Piratas",
    DELETE: "12",
}
ONE_THING = "Dime una sola cosa cada vez: o «{first}» o «{second}»."
TOO_LONG = "Eso es demasiado largo: caben {most} caracteres."
NO_LETTERS = "Pon al menos una letra o un número."
NAME_TAKEN = "Ya tienes una campaña con ese nombre."
NO_SUCH_CAMPAIGN = "No tienes ninguna campaña llamada «{name}»."
TOO_MANY_CAMPAIGNS = "Ya tienes {most} campañas. Borra alguna para crear otra."

# Searching: words without accents

FILLER = frozenset({
    "aquel", "aquella", "aquello", "esa", "ese", "eso", "esta", "este", "esto", "guarde", ANYTHING,
})  # fmt: skip
# How many days ago, at least and at most. Generous, since a player's time zone is unknown.
TIMES = {
    "hoy": (0, 1),
    "ayer": (0, 2),
    "anoche": (0, 2),
    "esta semana": (0, 7),
    "semana pasada": (1, 14),
    "este mes": (0, 31),
    "mes pasado": (1, 62),
}
