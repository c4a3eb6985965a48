"""What may be summarised: plain text, up to a limit."""

from enum import Enum
from typing import BinaryIO

MAX_WORDS = 250_000
# Room for that many words even in a chat log, with its dates.
MAX_MEGABYTES = 4
MAX_BYTES = MAX_MEGABYTES * 2**20
_DOCUMENT_SIGNATURES = ("{\\rtf", "%PDF")


class Fault(Enum):
    EMPTY = "There is nothing to summarise"
    TOO_LONG = f"The notes are over the limit of {MAX_WORDS:,} words or {MAX_MEGABYTES} MB"
    NOT_TEXT = "The notes are not plain UTF-8 text; save them as UTF-8, in a .txt or .md file"


class NotesError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault


def read_notes(source: BinaryIO) -> str:
    """Raises NotesError, without reading past the limit."""
    content = source.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise NotesError(Fault.TOO_LONG)
    try:
        notes = content.decode("utf-8-sig")
    except UnicodeError:
        raise NotesError(Fault.NOT_TEXT) from None
    if "\0" in notes or notes.startswith(_DOCUMENT_SIGNATURES):
        raise NotesError(Fault.NOT_TEXT)
    if len(notes.split(maxsplit=MAX_WORDS)) > MAX_WORDS:
        raise NotesError(Fault.TOO_LONG)
    return notes
