"""What was asked, what was served, and how players rated it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import aiosqlite

from bot.messages import Caller, Community
from bot.store.consent import enrol
from bot.store.rows import TEXT_COLUMNS, Book, Status, first, insert, read_text, text_row
from model.orders import Order, Text

Vote = Literal[-1, 1]


@dataclass(frozen=True)
class Entry:
    id: int
    status: Status
    text: Text


@dataclass(frozen=True)
class Request:
    id: int
    order: Order
    entries: list[Entry]
    """What was served, in order."""


@dataclass(frozen=True)
class Ballot:
    status: Status
    """The vote has counted only if the text is shown."""
    name: str
    is_first: bool
    """The player had never voted, nor said whether their votes may be trained on."""


class Ledger(Book):
    """A caller reaches only their own community's rows."""

    async def record(
        self, caller: Caller, order: Order, texts: Sequence[Text], repeats: int | None = None
    ) -> Request:
        """The words of a request that `repeats` another stay their typist's, and as old."""
        player, now = self._vault.player(caller), self._clock()
        request = {
            "platform": caller.platform,
            "community": self._vault.community(caller.community),
            "player": player,
            "asked": order.model_dump_json(exclude_defaults=True, exclude={"house", "avoid"}),
            "created_at": now,
        }

        async def change(connection: aiosqlite.Connection) -> Request:
            if order.themes or order.prefix:
                original = repeats and await first(
                    connection,
                    "SELECT typist, typed_at FROM requests WHERE id = ? AND typist IS NOT NULL",
                    repeats,
                )
                request["typist"], request["typed_at"] = original or (player, now)
            request_id = await insert(connection, "requests", request)
            entries = []
            for position, text in enumerate(texts, start=1):
                row = {"request_id": request_id, "position": position, **text_row(text)}
                entries.append(Entry(await insert(connection, "texts", row), Status.SHOWN, text))
            return Request(request_id, order, entries)

        return await self._database.write(change)

    async def find(self, community: Community, request_id: int) -> Request | None:
        rows = await self._database.read(
            f"SELECT asked, texts.id, status, {TEXT_COLUMNS}"
            " FROM requests JOIN texts ON request_id = requests.id"
            " WHERE requests.id = ? AND community = ? AND position IS NOT NULL ORDER BY position",
            (request_id, self._vault.community(community)),
        )
        entries = [Entry(row[1], Status(row[2]), read_text(row[3:])) for row in rows]
        return Request(request_id, Order.model_validate_json(rows[0][0]), entries) if rows else None

    async def vote(self, caller: Caller, text_id: int, vote: Vote) -> Ballot | None:
        """Set the caller's one vote on a text. None if their community was served no such."""
        player, community = self._vault.player(caller), self._vault.community(caller.community)

        async def change(connection: aiosqlite.Connection) -> Ballot | None:
            found = await first(
                connection,
                "SELECT status, name, (SELECT has_been_met FROM players WHERE player = ?)"
                " FROM texts JOIN requests ON requests.id = request_id"
                " WHERE texts.id = ? AND community = ? AND position IS NOT NULL",
                player,
                text_id,
                community,
            )
            if not found:
                return None
            ballot = Ballot(Status(found[0]), found[1], is_first=not found[2])
            if ballot.status is Status.SHOWN:
                await connection.execute_fetchall(
                    "INSERT OR REPLACE INTO votes (text_id, player, value, voted_at)"
                    " VALUES (?, ?, ?, ?)",
                    (text_id, player, vote, self._clock()),
                )
                if ballot.is_first:
                    await enrol(connection, caller.platform, player, is_met=True)
            return ballot

        return await self._database.write(change)
