"""Markdown with the look-up tables that Obsidian's Dice Roller plug-in rolls on."""

import re
from collections.abc import Iterator, Sequence

from bot.exports.tables import Row, Table, asides, slug

# Markdown's own, and Obsidian's for tags, formulas, comments, highlights and block ids.
_MARKUP = re.compile(r"[\\*_~|<>\[\]&#$%=^]")


def to_obsidian(title: str, tables: Sequence[Table]) -> str:
    blocks = [f"# {escape(title)}"]
    for table, block_id in zip(tables, _block_ids(tables), strict=True):
        if table.title != title:
            blocks.append(f"## {escape(table.title)}")
        if table.place:
            blocks.append(f"*{escape(table.place.text)}*")
        blocks += ["\n".join(_lines(table)), f"^{block_id}"]
    return "\n\n".join(blocks) + "\n"


def escape(text: str) -> str:
    # The plug-in looks for `dice: ...` in the source, where a backslash would not hide it.
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).replace("`", "&#96;")


def _block_ids(tables: Sequence[Table]) -> list[str]:
    ids: list[str] = []
    for table in tables:
        block_id = slug(table.title)
        while block_id in ids:
            block_id += "-bis"
        ids.append(block_id)
    return ids


def _lines(table: Table) -> Iterator[str]:
    yield f"| dice: 1d{len(table.rows)} | {escape(table.title)} |"
    yield "| --- | --- |"
    for number, cell in enumerate(map(_cell, table.rows, asides(table.rows)), 1):
        yield f"| {number} | {cell} |"


def _cell(row: Row, aside: str) -> str:
    return f"**{escape(row.name)}**: {escape(row.text)}{aside and f' *({escape(aside)})*'}"
