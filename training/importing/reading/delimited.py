"""CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from training.importing.entries import Entry
from training.importing.reading.labels import field_of
from training.importing.reading.tables import Row, is_header, table_entries

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 200
_EXCEL_HINT = re.compile(r"\Asep=.$", re.MULTILINE)
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+@-])")
# Stands in for a delimiter that is only punctuation, while the line is split.
_PUNCTUATION = "\0"


def is_delimited(content: str) -> bool:
    """Whether a file that is not named as a table is one all the same."""
    lines = [line.strip() for line in content.split("\n", _SAMPLE_ROWS)[:-1] if line.strip()]
    first_rows = (line.split(delimiter) for line in lines[:3] for delimiter in "\t;,")
    has_header = any(sum(bool(field_of(cell)) for cell in cells) > 1 for cells in first_rows)
    return has_header or sum(line.count("\t") > 1 for line in lines) > len(lines) / 2


def read_delimited(content: str) -> Iterator[Entry]:
    lines = _EXCEL_HINT.sub("", content).split("\n")
    delimiter = max(_DELIMITERS, key=lambda candidate: _fit(lines, candidate))
    return table_entries(_rows(lines, delimiter))


def _fit(lines: list[str], delimiter: str) -> int:
    """How many rows the delimiter splits. Punctuation that splits only a few counts for none."""
    widths = []
    with suppress(csv.Error):
        for _, cells in islice(_rows(lines, delimiter), _SAMPLE_ROWS):
            widths += [len(cells)] if cells else []
    split = sum(width > 1 for width in widths)
    return split if split > len(widths) / 2 else 0


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """A comma or semicolon before a space and a small letter is part of a sentence."""
    in_sentence = re.compile(rf"(?<!\")(?=[;,]){re.escape(delimiter)}(?= [a-záéíóúñ])")
    guarded = (
        (line if is_header(line.split(delimiter)) else in_sentence.sub(_PUNCTUATION, line)) + "\n"
        for line in lines
    )
    reader = csv.reader(guarded, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield start, [_FORMULA_GUARD.sub("", c.replace(_PUNCTUATION, delimiter)) for c in cells]
            start = reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(f"line {start}: a quotation mark is out of place ({error})") from error
