"""A text with the steps by which it was written. Light enough for the bot to import."""

from model.orders import Record, Text


class Token(Record):
    id: int
    piece: str
    r"""A letter split between two tokens reads `\xc3` in the first, and `…ñ` in the second."""
    probability: float
    """The model's own, before temperature and any filter."""


class Step(Record):
    chosen: Token
    forced: bool
    """It spells a player's name, so the model had no choice."""
    others: list[Token]
    """The likeliest of the rest, in order."""


class ExplainedText(Text):
    prompt: str
    """All that the model read first, with any opening words."""
    stand_in: str | None
    """What it read and wrote in place of a long name."""
    steps: list[Step]
