"""Split, pack, summarise, join; and again, until the recap is short enough."""

from collections.abc import Sequence
from itertools import chain
from typing import Protocol

from model.recap.capitals import Names
from model.recap.chunks import pack
from model.recap.extractive import Extractor
from model.recap.notes import Fault, NotesError
from model.recap.sentences import LONGEST, split_sentences

# In characters. Discord's messages take 2,000, and Telegram's twice as many.
MESSAGE_LENGTH = 1800
_BRIEFEST = 500
# How many times shorter a round makes the text, unless that is shorter than it needs to be.
_SHRINKAGE = 4
_STALLED = 0.9


class Summarizer(Protocol):
    @property
    def capacity(self) -> int:
        """How much it reads at once, in the units of `measure`."""

    def measure(self, sentences: Sequence[str]) -> list[int]:
        """The size of each: at least 1, and at most `capacity`."""

    def summarize(self, sentences: Sequence[str], room: int) -> list[str]:
        """It should take no more than `room` characters, counting one between sentences."""


def recap(notes: str, summarizer: Summarizer, length: int | None = None) -> str:
    """One sentence a line, in at most `length` characters. Raises NotesError if there are none.

    By default it takes a quarter of the notes' length, and fits a message.
    """
    sentences = split_sentences(notes, min(LONGEST, length or LONGEST))
    if not sentences:
        raise NotesError(Fault.EMPTY)
    names = Names(sentences)
    fair = max(_length(sentences) // _SHRINKAGE, _BRIEFEST, *map(len, sentences))
    length = length or min(fair, MESSAGE_LENGTH)
    while _length(shorter := _round(sentences, summarizer, length)) > length:
        # A model that has stopped shortening would go round for ever.
        if _length(shorter) > _STALLED * _length(sentences):
            summarizer = Extractor()
        sentences = shorter
    return "\n".join(map(names.restore, shorter))


def _round(sentences: Sequence[str], summarizer: Summarizer, length: int) -> list[str]:
    chunks = [sentences[run] for run in pack(summarizer.measure(sentences), summarizer.capacity)]
    room = (length + 1) // len(chunks)
    if len(chunks) > 1:
        room = max(room, _length(sentences) // len(chunks) // _SHRINKAGE)
    summaries = (summarizer.summarize(chunk, room) for chunk in chunks)
    return list(dict.fromkeys(chain.from_iterable(summaries)))


def _length(sentences: Sequence[str]) -> int:
    return len("\n".join(sentences))
