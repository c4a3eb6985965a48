"""What the headers of columns, the keys of records and the labels of fields stand for."""

import re
from enum import Enum, auto
from functools import lru_cache

from model.words import PARTICLES, fold


class Field(Enum):
    NAME = auto()
    TEXT = auto()
    MORE_TEXT = auto()
    THING = auto()
    """A name if the text stands elsewhere, else both name and text."""
    KIND = auto()
    TONE = auto()
    EDITED = auto()
    IGNORED = auto()
    NOTE = auto()
    """About the list rather than an entry."""


_LABELS = {
    Field.NAME: "nombre name titulo title denominacion label",
    Field.TEXT: "descripcion description desc descr texto text detalle detail contenido content",
    Field.MORE_TEXT: """efecto effect sabor flavor flavour taste aspecto apariencia appearance
        aroma olor smell historia history lore""",
    Field.THING: """bebida drink trago coctel cocktail pocion potion comida food plato dish planta
        plant hierba criatura creature monstruo monster lugar place location objeto item
        chiste resultado result entrada entry value""",
    Field.KIND: "tipo kind type categoria category",
    Field.TONE: "tono tone",
    Field.EDITED: "editado edited",
    Field.IGNORED: """precio price coste costo cost valor rareza rarity peso weight id num
        numero number d dado dice die tirada roll rango range etiqueta tag ingrediente ingredient
        tabla table model plan decoding flag img cd dc duracion duration origen origin""",
    Field.NOTE: """nota note ojo aviso warning consejo tip importante important instruccion
        instruction introduccion introduction uso usage autor author fuente source credito credit
        licencia license licence comentario comment referencia reference indice fecha date""",
}
_FIELDS = {
    label + plural: field
    for field, labels in _LABELS.items()
    for label in labels.split()
    for plural in ("", "s", "es")
}
_QUALIFIERS = PARTICLES | {"of", "the", "is", "breve", "corta", "larga", "short", "long", "full"}


@lru_cache(maxsize=1024)
def field_of(label: str) -> Field | None:
    """Knows "NOMBRE ", "Nombre de la bebida", "drinkName" and "dice: 1d20", but no thing's name."""
    if fold(label).lstrip().startswith(("el ", "la ", "los ", "las ", "the ")):
        return None  # "La Fuente" is an inn
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label.partition("(")[0])
    found = [
        _FIELDS.get(word) for word in re.findall("[a-zñ]+", fold(spaced)) if word not in _QUALIFIERS
    ]
    fields = [field for field in found if field]
    if not fields or len(fields) < len(found):
        return None
    return next((field for field in fields if field is not Field.THING), Field.THING)
