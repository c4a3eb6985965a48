"""What was asked, what was served, and how players rated it."""

import hmac
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import aiosqlite

from bot.messages import Caller, Platform
from bot.store.database import Database
from model.orders import Order, Text

Vote = Literal[-1, 1]


@dataclass(frozen=True)
class Receipt:
    request_id: int
    text_ids: list[int]


class Ledger:
    """A caller reaches only their own community's rows. No platform's id is ever stored."""

    def __init__(self, database: Database, key: bytes, clock: Callable[[], float]) -> None:
        self._database = database
        self._key = key
        self._clock = clock

    async def record(self, caller: Caller, order: Order, texts: Sequence[Text]) -> Receipt:
        request = {
            "platform": caller.platform,
            "community": self._community(caller),
            "player": self._player(caller),
            "asked": order.model_dump_json(exclude_defaults=True),
            "created_at": self._clock(),
        }

        async def change(connection: aiosqlite.Connection) -> Receipt:
            request_id = await _insert(connection, "requests", request)
            rows = [{"request_id": request_id, **_text_row(text)} for text in texts]
            return Receipt(request_id, [await _insert(connection, "texts", row) for row in rows])

        return await self._database.write(change)

    async def find_order(self, caller: Caller, request_id: int) -> Order | None:
        rows = await self._database.read(
            "SELECT asked FROM requests WHERE id = ? AND community = ?",
            (request_id, self._community(caller)),
        )
        return Order.model_validate_json(rows[0][0]) if rows else None

    async def vote(self, caller: Caller, text_id: int, vote: Vote) -> str | None:
        """Set the caller's one vote on a text. Returns its name, or None if there is no such."""

        async def change(connection: aiosqlite.Connection) -> str | None:
            found = await connection.execute_fetchall(
                "SELECT name FROM texts JOIN requests ON requests.id = request_id"
                " WHERE texts.id = ? AND community = ?",
                (text_id, self._community(caller)),
            )
            if not found:
                return None
            await connection.execute_fetchall(
                "INSERT OR REPLACE INTO votes (text_id, player, value, voted_at)"
                " VALUES (?, ?, ?, ?)",
                (text_id, self._player(caller), vote, self._clock()),
            )
            [(name,)] = found
            return str(name)

        return await self._database.write(change)

    def _community(self, caller: Caller) -> bytes:
        # Hashed too, since a private chat's id is its player's.
        return self._pseudonym(caller.platform, "community", caller.community)

    def _player(self, caller: Caller) -> bytes:
        return self._pseudonym(caller.platform, "player", caller.player)

    def _pseudonym(self, platform: Platform, role: str, platform_id: int) -> bytes:
        return hmac.digest(self._key, f"{platform}:{role}:{platform_id}".encode(), "sha256")[:16]


def _text_row(text: Text) -> dict[str, object]:
    return {
        **text.model_dump(include={"kind", "name", "text", "tone", "model", "idea", "base"}),
        "plan": json.dumps(text.plan, ensure_ascii=False),
        "decoding": text.decoding.model_dump_json(),
    }


async def _insert(connection: aiosqlite.Connection, table: str, row: dict[str, object]) -> int:
    columns, slots = ", ".join(row), ", ".join(f":{column}" for column in row)
    inserted = await connection.execute_insert(
        f"INSERT INTO {table} ({columns}) VALUES ({slots})", row
    )
    assert inserted
    return int(inserted[0])
