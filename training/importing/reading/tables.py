"""From labelled cells to entries: the rows of a table, or the fields of one record."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from training.importing.entries import MIN_WORDS, Entry
from training.importing.reading.inline import clean_name, clean_text, split_name, unnumbered
from training.importing.reading.labels import Field, field_of

Row = tuple[int, list[str]]
"""A line's number and its cells."""

MAX_COLUMNS = 200

_FILLER = re.compile(r"[\W\d_]*|\W*\d*d\d+\W*|[\d.,]+ ?\w{1,6}")
# As our exports mark it where kinds are mixed: "*(4 cobres · comida)*".
_MARKED_KIND = re.compile(r" (?:\*|<i>)\((?:[^()]* · )?(?P<kind>\w+)\)(?:\*|</i>)$")
_NO = ("", "no", "false", "0")


def record_entry(line: int, cells: Iterable[tuple[Field | None, str]]) -> Entry:
    values: dict[Field | None, list[str]] = defaultdict(list)
    for field, cell in cells:
        if any(map(str.isalnum, cell)):
            values[field].append(cell.strip())

    def first(field: Field) -> str:
        return next(iter(values[field]), "")

    texts = values[Field.TEXT] + values[Field.MORE_TEXT]
    name = first(Field.NAME) or (first(Field.THING) if texts else "")
    opening, *more = texts or [first(Field.THING)]
    if (marked := _MARKED_KIND.search(opening)) and field_of(marked["kind"]) is Field.THING:
        opening = opening[: marked.start()]
        values[Field.KIND] = [marked["kind"]]
    if name:
        name, opening = clean_name(unnumbered([name])[0][1]), clean_text(opening)
    else:
        name, opening = split_name(opening)
    # A lone word under "Sabor" or "Aspecto" is a tag, and would not read as a sentence.
    parts = [opening, *(clean_text(part) for part in more if " " in part)]
    entry = Entry(line, name, joined(parts), group=first(Field.KIND), tone=first(Field.TONE))
    is_edited = first(Field.EDITED).lower() not in _NO
    return replace(entry, fault="a player's own words") if is_edited else entry


def joined(parts: Iterable[str]) -> str:
    """Each part as a sentence of its own."""
    return " ".join(
        part[0].upper() + part[1:] + ("" if re.search(r"[.!?…][\"”»)]?$", part) else ".")
        for given in parts
        if (part := given.rstrip(" ,;:"))
    )


def is_header(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    known = [cell for cell in filled if field_of(cell)]
    is_short = all(len(cell.split()) <= MIN_WORDS + 1 for cell in filled)
    return is_short and len(known) >= max(len(filled) / 2, 1)


def table_entries(rows: Iterable[Row], header: Sequence[str] = ()) -> Iterator[Entry]:
    """A header may come after a title, come again, or never come."""
    body: list[Row] = []
    for line, cells in rows:
        if any(cells[MAX_COLUMNS:]):
            raise ValueError(f"line {line}: over {MAX_COLUMNS} columns")
        filled = [cell for cell in cells if cell.strip()]
        if is_header(cells) and (len(filled) > 1 or not (header or body)):
            is_title = not header and all(_is_title(above) for _, above in body)
            yield from () if is_title else _under_header(body, header)
            header, body = cells, []
        elif filled:
            body.append((line, cells[:MAX_COLUMNS]))
    yield from _under_header(body, header)


def _is_title(cells: Sequence[str]) -> bool:
    return not any(cell.strip() for cell in cells[1:]) and len(cells[0].split()) < 3 * MIN_WORDS


def _under_header(rows: Sequence[Row], header: Sequence[str]) -> Iterator[Entry]:
    half = len(header) // 2
    if half > 1 and header[:half] == header[half:]:  # two tables side by side
        halves = [(line, part) for line, cells in rows for part in (cells[:half], cells[half:])]
        rows, header = [row for row in halves if any(row[1][1:])], header[:half]
    columns = list(zip_longest(*(cells for _, cells in rows), fillvalue=""))
    if not columns:
        return
    fields = _fields(columns, header)
    columns = [tuple(cell for _, cell in unnumbered(columns[0])), *columns[1:]]
    for (line, _), cells in zip(rows, zip(*columns, strict=True), strict=True):
        yield record_entry(line, zip(fields, cells, strict=True))


def _fields(columns: Sequence[Sequence[str]], header: Sequence[str]) -> list[Field | None]:
    """What each column holds: what its header says, else what its cells look like."""
    fields = [field_of(label) for label in header][: len(columns)]
    fields += [None] * (len(columns) - len(fields))
    if Field.TEXT not in fields:
        unclaimed = [at for at, field in enumerate(fields) if field is not Field.NAME] or [0]
        wordiest = max(unclaimed, key=lambda at: sum(len(cell.split()) for cell in columns[at]))
        fields[wordiest] = Field.TEXT
    if Field.NAME in fields or Field.THING in fields:
        return fields
    text = fields.index(Field.TEXT)
    has_names = all(split_name(cell)[0] for cell in columns[text][:5])
    for at, column in enumerate(columns[:text] if has_names else columns):
        if fields[at] is None and _could_be_names(column):
            fields[at] = Field.NAME
            break
    return fields


def _could_be_names(column: Sequence[str]) -> bool:
    """Unlike dice, prices and rarities, names are words, and mostly differ."""
    names = {cell for cell in column if not _FILLER.fullmatch(cell.strip())}
    return len(names) >= sum(1 for cell in column if cell.strip()) / 2 > 0
