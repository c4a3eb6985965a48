"""Lists of words within a sentence."""


def either(words: list[str]) -> str:
    return _series(words, "o")


def all_of(words: list[str]) -> str:
    return _series(words, "y")


def _series(words: list[str], conjunction: str) -> str:
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"
