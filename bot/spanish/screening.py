"""Why an order is refused. None of these repeats what was typed."""

from model.screening import Reason

_NOT_SERVED = "Eso no se sirve en esta taberna. Prueba con otras palabras."
REFUSALS = {
    Reason.SLUR: _NOT_SERVED,
    Reason.HATE: _NOT_SERVED,
    Reason.SEXUAL: "Aquí no se sirve nada subido de tono. Prueba con otras palabras.",
    Reason.PROFANITY: "Esa lengua, forastero. Pídemelo con otras palabras.",
    Reason.BLOCKED: "Tu pedido lleva una palabra que esta comunidad ha bloqueado.",
    Reason.LINK: "No pongo enlaces en mis textos. Quítalo y vuelve a pedir.",
    Reason.ALCOHOL: "Esta comunidad tiene puesto el modo familiar, así que no sirvo alcohol.",
    Reason.GROUP: (
        "Prefiero no tomar como tema a grupos de personas reales. Prueba con gente de fantasía: "
        "enanos, piratas, brujas…"
    ),
}
NO_SINISTER = "Esta comunidad tiene puesto el modo familiar, sin tono siniestro. Elige otro tono."
UNREPEATABLE = "No entiendo ese pedido, y prefiero no repetirlo. En /ayuda tienes ejemplos."
