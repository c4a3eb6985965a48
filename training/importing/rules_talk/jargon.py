"""What counts as rules talk. Each pattern needs a sign that everyday speech lacks."""

import re


def pattern(source: str) -> re.Pattern[str]:
    """Line breaks are only layout, but spaces count."""
    return re.compile(source.replace("\n", ""), re.IGNORECASE)


_ABILITIES = (
    "Fuerza|Destreza|Constituci[oó]n|Inteligencia|Sabidur[ií]a|Carisma|Percepci[oó]n|Sigilo"
    "|Persuasi[oó]n|Enga[ñn]o|Intimidaci[oó]n|Atletismo|Acrobacias|Iniciativa|Fortaleza|Reflejos"
    "|Voluntad|Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma|Perception|Stealth"
    "|Persuasion|Deception|Intimidation|Athletics|Acrobatics|Initiative|Fortitude|Reflex|Will"
)
_SHORT_ABILITIES = "FUE|DES|CON|INT|SAB|CAR|STR|DEX|WIS|CHA|CA|AC"
_ABILITY = rf"(?:{_ABILITIES}|(?-i:{_SHORT_ABILITIES}))\b"
# In small letters these are everyday words: "una prueba de fuerza".
NAMED_ABILITY = rf"(?-i:{_ABILITIES}|{_SHORT_ABILITIES})\b"

DICE = r"\b\d{0,3}d(?:\d{1,3}\b|%)(?: ?[-+\u2212x\u00d7*] ?\d+(?:d\d+)?\b)*"
CHECK = rf"""\b(?:(?:tiradas?|pruebas?) de salvaci[oó]n\b|saving throws?\b|(?-i:TS|TdS)\b
|salvaci[oó]n(?:es)?(?: de| por| contra)? (?:{_ABILITY}|veneno)
|(?:tiradas?|chequeos?) de (?:{_ABILITY}|ataque|daño|habilidad|característica)
|(?:pruebas?|control) de (?:{NAMED_ABILITY}|característica)
|(?!(?-i:will))(?:{_ABILITY}|con|dex|wis|ability|skill|attack|damage) (?:checks?|saves?|rolls?)\b
|(?:fall|super|pas)\w+ (?:la|una|su|tu) (?:tirada|salvaci[oó]n)\b|(?:failed|successful) save\b
|(?:CD|DC|dificultad|difficulty(?: class)?)(?: de| of|:)? ?\d+\b)"""
ROLL_RESULT = r"\b(?:con|on|si sale|si sacas) (?:un|a) \d+(?:-\d+)?[,:] "
UNTIL_REST = (
    r"\b(?:hasta (?:\w+ ){1,3}descanso (?:largo|corto)|until (?:\w+ ){1,3}(?:long|short) rest)"
)

_MODIFIER = rf"""(?<![\w+])\+ ?\d+\b(?! ?[°º]| grados| degrees)
|(?<!\w)[-\u2212\u2013]\d+ (?:(?:a|al|to)\b|(?:de |en |on )?(?:\w+ ){{0,3}}?{_ABILITY}|en las?\b)
|\b{_ABILITY} ?[-+\u2212]\d+
|\b{NAMED_ABILITY} (?:\w+ )?(?:en|by|a|to) \d+(?= puntos?| points?|\W*$|[.,;])
|\b(?:\d+|un|dos|one|two) (?:puntos?|points?) (?:de|a|en|of|to) {_ABILITY}
|\b\d+ (?:de|a) {NAMED_ABILITY}
|\b(?:bonificador|penalizador)(?:es)?\b"""
_HARM = r"""\b(?:puntos?|dados?) de (?:golpe|vida|daño|experiencia|maná|cordura)\b
|\b(?:hit|experience) (?:points?|dice|die)\b|\b\d+ ?(?:PG|PV|PX|HP|XP)\b|\b(?-i:PG|PV|HP|XP)\b
|\b\d+ (?:de daño|(?:points? of )?(?:\w+ )?damage)\b
|\b(?:resistencia|inmunidad|vulnerabilidad) al daño\b|\b(?:resistance|immunity) to \w+ damage\b
|\bnivel(?:es)? de (?:agotamiento|cansancio)\b|\blevels? of exhaustion\b"""
_TERMS = rf"""\b(?:des)?ventaja (?:en|a|al|para) (?:\w+ ){{0,3}}
(?:tiradas?\b|salvaciones\b|ataques\b|{NAMED_ABILITY})
|\b(?:dis)?advantage on (?:\w+ ){{0,4}}(?:checks?|rolls?|saves?|saving|attacks?)\b
|\b(?:clase de armadura|armou?r class|acci[oó]n adicional|bonus action)\b
|\b(?:espacios? de conjuro|spell slots?|valor de desaf[ií]o|challenge rating)\b
|\b(?-i:VD|CR|CA|AC) ?\d+|{UNTIL_REST}
|\b(?:durante|for) \d+ (?:asalto|turno|round|turn)s?\b
|{ROLL_RESULT}
|^(?:tira|lanza|tirad|roll) (?:un dado|a die|en (?:la|esta) tabla|on (?:the|this) table)"""

RULE = pattern("|".join([DICE, CHECK, _MODIFIER, _HARM, _TERMS]))
