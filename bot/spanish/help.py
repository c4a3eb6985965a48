"""/ayuda."""

COMMAND = "ayuda"
ALIASES = ("start", "help")
SUMMARY = "Explica qué pedir y cómo"
INTRO = "Invento cosas para tus partidas de rol, listas para leer en voz alta."
COMMANDS = "La carta"
OPTIONS = "Pide a tu gusto"
EXAMPLES = "Por ejemplo"
BUTTONS = "Los botones"
RANGE = "de {least} a {most}"
TYPED_EXAMPLES = (
    "/{kind} dragón",
    "/{kind} 3 siniestras de luna",
    '/{kind} creativa "Los enanos"',
    "/{kind} veneno secreto",
    "/menu pirata humilde",
    "/chiste entra un orco en una taberna",
    "/tabernero ¿algún rumor?",
    "/coleccion campaña Piratas",
    "/coleccion cerveza de la semana pasada",
    "/exportar foundry",
)
FIELD_EXAMPLES = (
    "/{kind} tema:dragón",
    "/{kind} cantidad:3 tono:siniestro tema:luna",
    "/{kind} creatividad:alta inicio:Los enanos",
    "/{kind} tema:veneno secreto:True",
    "/menu tema:pirata nivel:humilde",
    "/chiste inicio:Entra un orco en una taberna",
    "/tabernero frase:¿algún rumor?",
    "/coleccion campaña:Piratas",
    "/coleccion buscar:cerveza de la semana pasada",
    "/exportar formato:foundry",
)
