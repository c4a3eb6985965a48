"""/resumen."""

from model.recap.notes import MAX_MEGABYTES, MAX_WORDS, Fault

COMMAND = "resumen"
SUMMARY = "Resume tus notas de partida, pegadas o en un archivo"
TEXT = "texto"
TEXT_SUMMARY = "Las notas, si son cortas"
FILE = "archivo"
FILE_SUMMARY = "Las notas, en un archivo .txt o .md"

TITLE = "📜 En la última partida…"
NOTE = "Frases sacadas de tus notas, que no guardo."
WITHHELD = "He dejado fuera alguna frase que no puedo repetir aquí."

ALL_WITHHELD = "Lo que cuentan esas notas no puedo repetirlo aquí."
TEXT_OR_FILE = "Dame el texto o el archivo, pero no los dos a la vez."
UNREADABLE = "No he podido abrir ese archivo. Comprueba que sigue ahí y prueba otra vez."
FAULTS = {
    Fault.EMPTY: (
        f"No veo nada que resumir. Pega tus notas después de /{COMMAND}, o dámelas en un archivo "
        ".txt o .md."
    ),
    Fault.TOO_LONG: (
        f"Esas notas pasan del límite, que es de {MAX_WORDS // 1000} mil palabras o "
        f"{MAX_MEGABYTES} MB. Dámelas por partes."
    ),
    Fault.NOT_TEXT: (
        "Ese archivo no es texto plano en UTF-8. Guárdalo como .txt o .md, con codificación UTF-8, "
        "y vuelve a dármelo."
    ),
}
