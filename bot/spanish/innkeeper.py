"""/tabernero. His answers are in model/innkeeper/data/answers.jsonl."""

SUMMARY = "Habla con Braulio, el tabernero"
LINE = "frase"
LINE_SUMMARY = "Lo que le dices"

NAME = "Braulio Cuentagotas"
EMOJI = "🧔"
NOTE = "Tabernero de El Ganso Tuerto"
SERVING = f"{EMOJI} {NAME}: {{answer}}"
SPEECHLESS = "Braulio abre la boca, recuerda las palabras prohibidas en esta casa y la cierra."
NONE_LEFT = SERVING.format(answer="De eso no me queda, criatura. Pregúntale al ganso por qué.")
NO_SECRETS = "Braulio lo sirve todo a voces. Para algo discreto, pide /{kind} con «secreto»."
