"""The forms of a listed word. A form that Spanish lacks does no harm: nobody types it."""

from itertools import product

from model.words import FUNCTION_WORDS, fold

_ENDINGS = {
    "ar": "o a as an amos e en emos aba aban aron are aras ara aran aremos aria arias arian "
    "ariamos ase asen aste ad ado ada ados adas",
    "er": "o e es en emos imos a an amos ia ian io ieron ere era eran eremos eria erias erian "
    "iera ieran iese iesen iste ido ida idos idas",
    "ir": "o e es en imos a an amos ia ian io ieron ire ira iran iremos iria irias irian "
    "iera ieran iese iesen iste ido ida idos idas",
}
_PRONOUNS = ("", "lo", "la", "los", "las", "le", "les", "me", "te", "se", "nos")
_BEFORE_E = {"c": "qu", "g": "gu", "z": "c"}


def inflect(entry: str) -> list[str]:
    """`bruja` has a plural, `brujo/a` a feminine too, `odiar+` is conjugated, `odio=` is fixed.

    Each word of a phrase is inflected on its own.
    """
    return [" ".join(forms) for forms in product(*map(_forms, fold(entry).split()))]


def with_plural(word: str) -> list[str]:
    if word.endswith("z"):
        return [word, word[:-1] + "ces"]
    return [word, word + "s"] if word[-1] in "aeo" else [word, word + "s", word + "es"]


def _forms(word: str) -> list[str]:
    if word.endswith("=") or word in FUNCTION_WORDS:
        return [word.removesuffix("=")]
    if word.endswith("+"):
        return _conjugate(word[:-1])
    if word.endswith("/a"):
        masculine = word[:-2]
        return with_plural(masculine) + with_plural(masculine.removesuffix("o") + "a")
    return with_plural(word)


def _conjugate(infinitive: str) -> list[str]:
    stem, family = infinitive[:-2], infinitive[-2:]
    soft = stem[:-1] + _BEFORE_E.get(stem[-1], stem[-1]) if family == "ar" else stem
    gerund = stem + ("ando" if family == "ar" else "iendo")
    return [
        *((soft if ending[0] == "e" else stem) + ending for ending in _ENDINGS[family].split()),
        *(form + pronoun for form in (infinitive, gerund) for pronoun in _PRONOUNS),
    ]
