"""/exportar and its files."""

from bot.messages import Action

COMMAND = "exportar"
SUMMARY = "Te envía tu colección o una carta para Obsidian, Foundry o Excel"

FORMAT = "formato"
FORMAT_SUMMARY = "El tipo de archivo; si no lo dices, Markdown para Obsidian"
SUBJECT = "contenido"
SUBJECT_SUMMARY = "Una campaña, «todo», un número de tu colección, o «menu» para tu última carta"
BEFORE_FORMAT = "a|como|en|para"
EVERYTHING = "todo"
COLLECTION = "(?:toda )?(?:la |mi )?colecci[oó]n"
FORMAT_WORDS = {"obsidian": "markdown", "md": "markdown", "excel": "csv", "vtt": "foundry"}

MENU_FILE = Action("exportmenu", "📤", "archivo", "exportar", "Exportar")
KEPT_FILE = Action("exportkept", "📤", "archivo", "exportar", "Exportar")
CAMPAIGN_FILE = Action("exportall", "📤", "archivo", "exportar", "Exportar")

TITLE = "📤 {title}"
WHOLE_TITLE = "Mi colección"
# By format: what its button says, and what to do with the file.
FORMATS = {
    "markdown": ("Obsidian", "Ponlo en tu bóveda de Obsidian: Dice Roller tira en sus tablas."),
    "foundry": ("Foundry", "En Foundry, crea una tabla, haz clic derecho y elige Import Data."),
    "csv": ("CSV", "Se abre con Excel o con cualquier hoja de cálculo."),
    "json": ("JSON", "Una lista de textos, para tus propios programas."),
}
SECRETS_LEFT_OUT = "Dejo fuera lo que sigue en secreto: {count} en total."
ONLY_SECRETS = "Lo que está en secreto no se exporta. Revélalo primero."
NOTHING_KEPT = (
    "No hay nada que exportar. Guarda algo con ⭐, o pide tu última carta con /exportar menu."
)
FORMATS_ARE = "Los formatos son {formats}."
NO_MENU = "Aún no has pedido ninguna carta aquí. Prepara una con /menu."

CSV_HEADER = ("nombre", "descripción", "tipo", "precio", "tabla", "editado")
