"""What goes to the innkeeper's listener, and what comes back. Light enough for the bot."""

from pathlib import Path

from model.orders import Record

FOLDER = Path(__file__).parent / "data"
PUZZLED = "puzzled"


class Said(Record):
    line: str


class Heard(Record):
    intent: str
    mended: str
    """The line's words, in lower case and as they are properly spelt."""
    typed: dict[str, str]
    """How each of them was typed."""
