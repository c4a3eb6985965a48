"""The console's own words."""

from bot.spanish.orders import AGAIN, DISLIKE, LIKE

PROMPT = "taberna> "
WELCOME_TITLE = "🍺 Taberna"
WELCOME = "Pasa y siéntate. Escribe /{command} para empezar, o /ayuda para ver la carta."
WELCOME_KEYS = "Tab completa · ↑ recupera lo anterior · /salir o Ctrl-D para irte"
EXIT = "salir"
EXIT_SUMMARY = "Cierra la consola"
GOODBYE = "¡Buen viaje!"
WAITING = "Marchando…"
NO_BUTTONS = "Ahora no hay nada con ese botón. Bajo cada respuesta te digo qué puedes escribir."
WHICH_CARD = "Dime cuál, del {least} al {most}. Por ejemplo: {example}"
NO_NUMBER = "Aquí no hace falta número: escribe solo {shortcut}"
TYPE_TO_PRESS = "Escribe"
SAVED = "Guardado en {path}"
NOT_SAVED = "No he podido guardar el archivo en {path}."

# Other ways to press a button

PHRASES = {LIKE.meaning: LIKE, DISLIKE.meaning: DISLIKE, "otra vez": AGAIN, "otro": AGAIN}
BEFORE_NUMBER = "el|la"
