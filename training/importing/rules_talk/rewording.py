"""Rules that have a plain equivalent, so that what they lead to need not go with them."""

from training.importing.rules_talk.jargon import CHECK, DICE, NAMED_ABILITY, UNTIL_REST, pattern

_TIMES = {
    "seg(?:undo)?": "unos segundos",
    "min(?:uto)?": "unos minutos",
    "h(?:ora)?": "unas horas",
    "d[ií]a": "unos días",
    "noche": "unas noches",
    "semana": "unas semanas",
    "mes(?:es)?": "unos meses",
    "año": "unos años",
    "(?:asalto|turno|ronda)": "unos instantes",
    "(?:round|turn)": "a few moments",
} | {
    unit: f"a few {unit}s" for unit in ("second", "minute", "hour", "day", "week", "month", "year")
}

_ROLL = rf"(?:\d+ ?\+ ?)?{DICE}"
_SCORES = rf"(?:punto|point|nivel|level|dado|hit|pg|pv|px|hp|xp|{NAMED_ABILITY})"
_ABOUT_A_CHECK = rf"(?=[^.;,]{{0,40}}?{CHECK})(?:(?! (?:o|u|or) )[^.;]){{1,100}}?"
_MUST = r"\b(?:debe(?:rá|ría)?|tiene|tendrá|ha|necesita)([sn]?)(?: que| de)? \w+[aei]r "
_START = r"(?:^|(?<=[.!?;:] ))"
_ENGLISH_ORDER = rf"{_START}(?=make |succeed |roll |{CHECK})"
_ORDER = rf"{_START}(?:haz|realiza|supera|tira|exige|requiere|tirada|salvaci[oó]n|TS)\b"
_OR_ELSE = r",? (?:o|u|para no|para evitar|so pena de)(?: bien| si no,?| de lo contrario,?)? "
_INFINITIVE = r"(?=(?:ir|\w+[aeií]r)(?:[mts]e|l[aeo]s?)?\b)"
_VERB_NEXT = rf"(?!de |el |la |una? |{NAMED_ABILITY})"
_OUTCOME = r"(?: [^.,;]{0,40}(?:tirada|salvaci|prueba|save|saving|check)[^.,;]*)?,"
_FAILURE = "si (?:la |se )?falla[sn]?|si no (?:la )?supera[sn]?|en caso de fallo"
_SUCCESS = "si (?:la )?supera[sn]?|si tiene[sn]? éxito|en caso de éxito"

_REWORDINGS = {
    rf"\b(l[ao]s (?:próxim|siguient|primer)\w+|un[ao]s|the (?:next|first)) {_ROLL}": r"\1",
    **{rf"{_ROLL} ?{unit}s?\b": plain for unit, plain in _TIMES.items()},
    rf"{_ROLL} (?=(?!{_SCORES})(?:veces|\w{{2,}}(?:as|os|[lrn]es))\b)": "un par de ",
    rf"{_ROLL} (?=(?!{_SCORES})(?:feet|\w{{3,}}s)\b)": "a few ",
    r"\bdurante \d+ (?:asalto|turno)s?\b": "durante unos instantes",
    r"\bfor \d+ (?:round|turn)s?\b": "for a few moments",
    rf" {UNTIL_REST}": "",
    rf"{_MUST}{_ABOUT_A_CHECK}{_OR_ELSE}{_INFINITIVE}": r"puede\1 ",
    rf"{_MUST}{_ABOUT_A_CHECK}{_OR_ELSE}{_VERB_NEXT}": "a veces ",
    rf"(?={_ORDER}){_ABOUT_A_CHECK}{_OR_ELSE}{_INFINITIVE}": "uno puede ",
    rf"(?={_ORDER}){_ABOUT_A_CHECK}{_OR_ELSE}{_VERB_NEXT}": "con mala suerte, ",
    rf"\b(?:must|ha(?:s|ve) to|needs? to) {_ABOUT_A_CHECK},? or (?:else )?{_VERB_NEXT}": "may ",
    rf"{_ENGLISH_ORDER}{_ABOUT_A_CHECK},? or (?:you )?": "you may ",
    rf"\b(?:{_FAILURE}){_OUTCOME}": "con mala suerte,",
    rf"\b(?:{_SUCCESS}){_OUTCOME}": "con suerte,",
    rf"\b(?:on a fail(?:ure|ed save)?|if (?:you|they|it) fails?){_OUTCOME}": "with bad luck,",
    rf"\b(?:on a success(?:ful save)?|if (?:you|they|it) succeeds?){_OUTCOME}": "with luck,",
    r"\b(quien|que) (?:falle|no supere)(n?) (?:\w+ ){1,7}?CD ?\d+": r"\1 tenga\2 mala suerte",
    rf",? (?:si|salvo que|a menos que|unless|if) {_ABOUT_A_CHECK}(?=[.;]|$)": "",
}
_COMPILED = [(pattern(source), plain) for source, plain in _REWORDINGS.items()]


def reworded(text: str) -> str:
    for rule, plain in _COMPILED:
        text = rule.sub(plain, text)
    return text
