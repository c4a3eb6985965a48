"""A Foundry VTT roll table, in the form of version 12, which later versions migrate."""

import hashlib
import html
import json
from collections.abc import Sequence

from bot.exports.tables import Row, Table, asides

CORE_VERSION = "12.331"
ID_LENGTH = 16

# Rolls and links, such as [[/r 1d6]] and @UUID[...], are found after entities are decoded.
# All of them need a square bracket.
_ROUND_BRACKETS = str.maketrans("[]", "()")


def to_foundry(title: str, tables: Sequence[Table]) -> str:
    """A file holds one table, so the rows of all go into it."""
    rows = [row for table in tables for row in table.rows]
    texts = map(_html, rows, asides(rows))
    document = {
        "name": title.translate(_ROUND_BRACKETS),
        "img": "icons/svg/d20-grey.svg",
        "description": "".join(f"<p>{_html(each.place)}</p>" for each in tables if each.place),
        "formula": f"1d{len(rows)}",
        "replacement": True,
        "displayRoll": True,
        "folder": None,
        "ownership": {"default": 0},
        "flags": {},
        "results": [_result(number, text) for number, text in enumerate(texts, 1)],
        "_stats": {"coreVersion": CORE_VERSION, "systemId": None, "systemVersion": None},
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def escape(text: str) -> str:
    return html.escape(text.translate(_ROUND_BRACKETS))


def _result(number: int, text: str) -> dict[str, object]:
    return {
        "_id": hashlib.sha256(f"{number} {text}".encode()).hexdigest()[:ID_LENGTH],
        "type": "text",
        "text": text,
        "img": None,
        "documentCollection": "",
        "documentId": None,
        "weight": 1,
        "range": [number, number],
        "drawn": False,
        "flags": {},
    }


def _html(row: Row, aside: str = "") -> str:
    return f"<b>{escape(row.name)}</b>: {escape(row.text)}{aside and f' <i>({escape(aside)})</i>'}"
