"""/privacidad, /olvidar, and the question of training."""

from bot.messages import Action
from bot.spanish.collection import CONFIRM

COMMAND = "privacidad"
ALIASES = ("privacy",)
SUMMARY = "Explica qué guardo de ti y te da una copia"

TITLE = "🔒 Lo que guardo"
STORED = """\
Tus pedidos, votos, denuncias y colección, con un seudónimo en lugar de tu identificador. Si \
moderas, también tus decisiones y tu nombre.
Los temas e inicios que escribes, y los textos hechos con ellos, se borran a los {days} días, \
salvo lo que alguien haya guardado con ⭐. Nunca sirven para entrenar.
De lo que le dices al tabernero solo guardo su respuesta y lo que te sirva, como un tema más.
No guardo el resto de la conversación, ni las notas que me das a resumir.
/olvidar borra tus datos."""
POLICY = "Política de privacidad"
POLICY_BODY = "Quién responde de tus datos, y cómo escribirle."
TRAINING_TITLE = "Tus votos"
TRAINS = "Cuentan en tu comunidad y, sin tu identidad, ayudan a entrenar el modelo."
DOES_NOT_TRAIN = "Cuentan en tu comunidad, pero no se usan para entrenar el modelo."
NOTHING_STORED = "Ahora mismo no guardo ningún pedido, voto ni denuncia tuyos."

OPT_IN = Action("optin", "🎓", "acepto", "entrenar con mis votos", "Usar mis votos")
OPT_OUT = Action("optout", "🚫", "rechazo", "no entrenar con mis votos", "No usar mis votos")
OFFER_TITLE = "🎓 ¿Me ayudas a escribir mejor?"
OFFER = (
    "Tus votos siempre cuentan aquí. Si quieres, también los usaré, sin tu identidad, para "
    "entrenar el modelo: los que ya has dado y los que des, y tus decisiones si moderas. Cada cual "
    "decide por sí mismo, y puede cambiar de idea en /privacidad. No te lo volveré a preguntar."
)
OPTED_IN = "Gracias: tus votos ayudarán a entrenar el modelo. Puedes cambiarlo en /privacidad."
OPTED_OUT = "Entendido: tus votos no se usarán en ningún entrenamiento a partir de ahora."

FORGET_COMMAND = "olvidar"
FORGET_SUMMARY = "Borra todo lo que guardo de ti"
FORGET = Action("forget", "🧹", CONFIRM.shortcut, "borrar mis datos", "Borrar mis datos")
FORGET_TITLE = "🧹 ¿Borro tus datos?"
FORGET_WARNING = (
    "Borraré tu colección entera, tus votos, tus denuncias, lo que has escrito y los textos hechos "
    "con ello, en todas las comunidades. No se puede deshacer."
)
FORGOTTEN = "Hecho: he borrado tus datos."

# The copy

COPY_NAME = "mis-datos.json"
COPY_TRAINS = "entrena_con_mis_votos"
COPY_DATE = "fecha"
COPY_SECTIONS = {
    "requests": ("pedidos", ("tipo", "tema", "inicio", "tono", "cantidad", "creatividad")),
    "texts": ("textos_con_mis_palabras", ("nombre", "texto")),
    "votes": ("votos", ("número_del_texto", "nombre", "valor")),
    "reports": ("denuncias", ("número_del_texto",)),
    "verdicts": ("decisiones", ("número_del_texto", "decisión", "firma")),
    "campaigns": ("campañas", ("nombre",)),
    "keepsakes": ("colección", ("campaña", "número", "nombre", "texto")),
}
