"""One item of a list, on its way from a file to the corpus."""

from dataclasses import dataclass
from pathlib import Path

# Fewer words are a title or a label, not a description.
MIN_WORDS = 4


@dataclass(frozen=True)
class Entry:
    line: int
    name: str
    """Empty if the list gives none."""
    text: str
    file: Path = Path()
    group: str = ""
    """The heading, key or column value that it stands under, which may name a kind."""
    tone: str = ""
    original: str = ""
    """The English text, once it has been translated."""
    fault: str = ""
    """Why it is dropped; empty while it is still in."""
