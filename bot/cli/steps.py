"""Lays out the steps of `taberna generate --explain` for a terminal."""

from collections.abc import Iterator

from model.explanation import ExplainedText, Token

_HEADING = "Chosen, then the likeliest others; probabilities before temperature and filters:"


def lay_out(text: ExplainedText) -> Iterator[str]:
    yield f"Prompt: {_printable(text.prompt)}"
    if text.stand_in:
        yield f"{text.stand_in!r} stands in for {text.plan['nombre']!r}"
    yield _HEADING
    width = max(len(_piece(step.chosen)) for step in text.steps)
    for step in text.steps:
        chosen = f"{_piece(step.chosen):{width}} {step.chosen.probability:6.1%}"
        others = "  ".join(f"{_piece(token)} {token.probability:.1%}" for token in step.others)
        yield f"{chosen} | {'(forced) ' if step.forced else ''}{others}"


def _piece(token: Token) -> str:
    return _printable(token.piece).replace(" ", "␣")


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)
