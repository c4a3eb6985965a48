"""What the parts of the store share: their footing, and a text as a row."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import aiosqlite

from bot.store.database import Database
from bot.store.vault import Vault
from model.orders import Text

# The kind of the innkeeper's answers, and his command. They are written ones, not the model's.
CHATTER = "tabernero"

_PLAIN = ("kind", "name", "text", "tone", "model", "idea", "base")
TEXT_COLUMNS = ", ".join((*_PLAIN, "plan", "decoding"))
Footing = tuple[Database, Vault, Callable[[], float]]
"""What every Book is made with."""


class Status(StrEnum):
    SHOWN = "shown"
    HIDDEN = "hidden"
    """Until a moderator has judged it."""
    REMOVED = "removed"
    ERASED = "erased"
    """It was made from the words of a player who has been forgotten."""


@dataclass
class Book:
    """One part of the store."""

    _database: Database
    _vault: Vault
    _clock: Callable[[], float]

    async def _execute(self, statement: str, *values: object) -> None:
        await self._database.write(
            lambda connection: connection.execute_fetchall(statement, values)
        )


def text_row(text: Text) -> dict[str, object]:
    return {
        **text.model_dump(include=set(_PLAIN)),
        "plan": json.dumps(text.plan, ensure_ascii=False),
        "decoding": text.decoding.model_dump_json(),
    }


def read_text(row: Sequence[Any]) -> Text:
    """From the values of TEXT_COLUMNS."""
    *plain, plan, decoding = row
    nested = {"plan": json.loads(plan), "decoding": json.loads(decoding)}
    return Text.model_validate(dict(zip(_PLAIN, plain, strict=True)) | nested)


async def insert(connection: aiosqlite.Connection, table: str, row: Mapping[str, object]) -> int:
    columns, slots = ", ".join(row), ", ".join(f":{column}" for column in row)
    inserted = await connection.execute_insert(
        f"INSERT INTO {table} ({columns}) VALUES ({slots})", row
    )
    assert inserted
    return int(inserted[0])


async def first(connection: aiosqlite.Connection, query: str, *parameters: object) -> Any:
    """A query's first row, or None."""
    return next(iter(await connection.execute_fetchall(query, parameters)), None)
