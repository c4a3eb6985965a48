"""One record a text: CSV for spreadsheets, JSON for programs."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from bot.exports.tables import Row, Table
from bot.spanish.exports import CSV_HEADER
from bot.spanish.options import YES

# Where the comma marks decimals, Excel splits columns at semicolons.
DELIMITER = ";"
_FORMULA_SIGNS = tuple("=+-@")


def to_csv(tables: Sequence[Table]) -> str:
    output = io.StringIO()
    writer = csv.writer(output, delimiter=DELIMITER, quoting=csv.QUOTE_ALL)
    writer.writerow(CSV_HEADER)
    for title, row in _titled_rows(tables):
        cells = (row.name, row.text, row.kind, row.price, title, YES if row.is_edited else "")
        writer.writerow(map(_as_text, cells))
    return output.getvalue()


def to_json(tables: Sequence[Table]) -> str:
    records = [{**asdict(row), "table": title} for title, row in _titled_rows(tables)]
    return json.dumps(records, ensure_ascii=False, indent=2) + "\n"


def _titled_rows(tables: Sequence[Table]) -> Iterator[tuple[str, Row]]:
    for table in tables:
        yield from ((table.title, row) for row in (table.place, *table.rows) if row)


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_SIGNS) else cell
