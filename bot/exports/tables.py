"""What every format is written from."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

# Short enough for any file system, with room for a suffix.
MAX_SLUG_LENGTH = 60


@dataclass(frozen=True)
class Row:
    kind: str
    name: str
    text: str
    price: str = ""
    is_edited: bool = False
    """Reworded by a player, and so no longer the model's."""


@dataclass(frozen=True)
class Table:
    title: str
    rows: tuple[Row, ...]
    """At least one."""
    place: Row | None = None
    """The tavern, if the rows are its menu. It is never rolled."""


def asides(rows: Sequence[Row]) -> list[str]:
    """What goes in brackets after each text: any price, and its kind where the rows' differ."""
    is_mixed = len({row.kind for row in rows}) > 1
    return [" · ".join(filter(None, [row.price, row.kind if is_mixed else ""])) for row in rows]


def slug(title: str) -> str:
    """Lower-case ASCII words joined by hyphens: safe as a file's name or a block's id."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:MAX_SLUG_LENGTH].rstrip("-") or "tabla"
