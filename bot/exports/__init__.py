"""Roll tables as files for other programs. Whatever a text holds, it stays text there."""

from collections.abc import Sequence
from enum import StrEnum

from bot.exports.foundry import to_foundry
from bot.exports.obsidian import to_obsidian
from bot.exports.records import to_csv, to_json
from bot.exports.tables import Row, Table, slug

__all__ = ["Format", "Row", "Table", "export", "file_name", "slug"]


class Format(StrEnum):
    MARKDOWN = "markdown"
    FOUNDRY = "foundry"
    CSV = "csv"
    JSON = "json"


_SUFFIXES = {Format.MARKDOWN: "md", Format.FOUNDRY: "foundry.json"}


def export(title: str, tables: Sequence[Table], form: Format) -> bytes:
    match form:
        case Format.MARKDOWN:
            return to_obsidian(title, tables).encode()
        case Format.FOUNDRY:
            return to_foundry(title, tables).encode()
        case Format.CSV:
            # Without the byte order mark, Excel garbles every accent.
            return to_csv(tables).encode("utf-8-sig")
        case Format.JSON:
            return to_json(tables).encode()


def file_name(title: str, form: Format) -> str:
    return f"{slug(title)}.{_SUFFIXES.get(form, form)}"
