"""The child process that makes one recap for chat: `python -m model.recap.worker BUNDLE`.

Standard input has the house rules as a line of JSON, and then the notes.
"""

import os
import sys
from pathlib import Path
from typing import BinaryIO

from model.orders import HouseRules, Record
from model.recap.notes import Fault, NotesError, read_notes
from model.screening import Screen

_LOWEST_PRIORITY = 19


class Recap(Record):
    text: str = ""
    withheld: bool = False
    """Screening kept out a sentence that would have been in it."""
    fault: Fault | None = None


def screened_recap(source: BinaryIO, screen: Screen, house: HouseRules) -> Recap:
    # The bot imports this module for `Recap`, and has no use for the rest.
    from model.recap.extractive import Extractor
    from model.recap.pipeline import recap

    withheld = False

    def admits(sentence: str) -> bool:
        nonlocal withheld
        flagged = screen.text(sentence, house).flagged
        withheld |= flagged
        return not flagged

    try:
        text = recap(read_notes(source), Extractor(admits))
    except NotesError as error:
        return Recap(fault=error.fault)
    # Sentences that pass one by one may not pass side by side.
    return Recap(text=text if admits(text) else "", withheld=withheld)


if __name__ == "__main__":
    os.nice(_LOWEST_PRIORITY)
    rules = HouseRules.model_validate_json(sys.stdin.buffer.readline())
    made = screened_recap(sys.stdin.buffer, Screen(Path(sys.argv[1])), rules)
    sys.stdout.buffer.write(made.model_dump_json().encode())
