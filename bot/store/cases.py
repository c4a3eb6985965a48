"""The moderators' queue and their verdicts. Who may see which is for the caller to check."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import aiosqlite

from bot import spanish
from bot.messages import Caller, Community, Platform
from bot.store.consent import enrol
from bot.store.posts import CARD_VIEW, open_address, refresh_cards
from bot.store.rows import TEXT_COLUMNS, Book, Status, first, insert, read_text
from model.orders import Order, Text

OPERATOR = Caller(Community(Platform.CONSOLE, 0), 0, spanish.review.OPERATOR, is_admin=True)
"""Whoever sits at the terminal."""

_LAST_ID = 2**63 - 1
_POSTS = (
    "FROM post_texts JOIN posts ON posts.id = post_id"
    f" WHERE post_texts.text_id = cases.text_id AND view != '{CARD_VIEW}'"
)
# The latest, as a revealed secret was first posted in private.
_ADDRESS = f"SELECT address {_POSTS} AND target = request_id ORDER BY post_id DESC"
_SELECT = f"""
    SELECT
        cases.text_id, cases.community, asked, status, position, matched, opened_at,
        (SELECT count(*) FROM reports WHERE reports.text_id = cases.text_id),
        ({_ADDRESS}), (SELECT max(is_stuck) {_POSTS}),
        verdict_id, decision, signature, decided_at,
        {TEXT_COLUMNS}
    FROM cases
    JOIN texts ON texts.id = cases.text_id
    JOIN requests ON requests.id = request_id
    LEFT JOIN verdicts ON verdicts.id = verdict_id
"""


class Decision(StrEnum):
    APPROVED = "approved"
    REMOVED = "removed"


@dataclass(frozen=True)
class Ruling:
    id: int
    decision: Decision
    moderator: str
    """Their name; empty once they have been forgotten."""
    decided_at: float


@dataclass(frozen=True)
class Case:
    text_id: int
    community: Community
    order: Order
    text: Text
    status: Status
    was_held_back: bool
    matched: tuple[str, ...]
    reports: int
    opened_at: float
    link: str
    """To the posted message, where it has one."""
    is_stuck: bool
    """The platform has forbidden an edit of that message."""
    ruling: Ruling | None


class Cases(Book):
    """Given no community, a query covers them all."""

    async def find(self, text_id: int) -> Case | None:
        return next(iter(await self._select("cases.text_id = ?", (text_id,))), None)

    async def find_by_verdict(self, verdict_id: int) -> Case | None:
        """Whether or not that verdict still stands."""
        where = "cases.text_id = (SELECT text_id FROM verdicts WHERE id = ?)"
        return next(iter(await self._select(where, (verdict_id,))), None)

    async def pending(
        self, community: Community | None = None, *, limit: int, after: int = 0
    ) -> list[Case]:
        """In the order in which the texts were written, from the one `after` a text's id."""
        within, scope = self._within(community)
        return await self._select(
            f"{within} AND verdict_id IS NULL AND cases.text_id > ? ORDER BY cases.text_id LIMIT ?",
            (*scope, after, limit),
        )

    async def count_pending(self, community: Community | None = None) -> int:
        within, scope = self._within(community)
        query = f"SELECT count(*) FROM cases WHERE {within} AND verdict_id IS NULL"
        [(count,)] = await self._database.read(query, scope)
        return int(count)

    async def decided(
        self, community: Community | None = None, *, limit: int, before: int = _LAST_ID
    ) -> list[Case]:
        """The latest first, from the one `before` a verdict's id."""
        within, scope = self._within(community)
        return await self._select(
            f"{within} AND verdict_id < ? ORDER BY verdict_id DESC LIMIT ?", (*scope, before, limit)
        )

    async def decide(self, moderator: Caller, text_id: int, decision: Decision) -> bool:
        """False unless the case was open: the first verdict wins."""

        async def change(connection: aiosqlite.Connection) -> bool:
            query = "SELECT 1 FROM cases WHERE text_id = ? AND verdict_id IS NULL"
            if not await first(connection, query, text_id):
                return False
            verdict_id = await self._log(connection, moderator, text_id, decision)
            status = Status.REMOVED if decision is Decision.REMOVED else Status.SHOWN
            await _set_state(connection, text_id, verdict_id, status)
            return True

        return await self._database.write(change)

    async def undo(self, moderator: Caller, verdict_id: int) -> bool:
        """Open a case again, as it was. False unless that verdict still stood."""

        async def change(connection: aiosqlite.Connection) -> bool:
            query = "SELECT text_id, hides FROM cases WHERE verdict_id = ?"
            if not (found := await first(connection, query, verdict_id)):
                return False
            text_id, hides = found
            await self._log(connection, moderator, text_id, "undone")
            await _set_state(connection, text_id, None, Status.HIDDEN if hides else Status.SHOWN)
            return True

        return await self._database.write(change)

    async def _log(
        self, connection: aiosqlite.Connection, moderator: Caller, text_id: int, decision: str
    ) -> int:
        player = self._vault.player(moderator)
        await enrol(connection, moderator.platform, player, is_met=False)
        verdict = {
            "text_id": text_id,
            "decision": decision,
            "player": player,
            "signature": self._vault.seal(moderator.name or str(moderator.player)),
            "decided_at": self._clock(),
        }
        return await insert(connection, "verdicts", verdict)

    def _within(self, community: Community | None) -> tuple[str, tuple[bytes, ...]]:
        if community is None:
            return "TRUE", ()
        return "cases.community = ?", (self._vault.community(community),)

    async def _select(self, where: str, parameters: Sequence[object]) -> list[Case]:
        rows = await self._database.read(f"{_SELECT} WHERE {where}", parameters)
        return list(map(self._read, rows))

    def _read(self, row: Sequence[Any]) -> Case:
        text_id, sealed, asked, status, position, matched, opened_at, reports, *rest = row
        sealed_address, is_stuck, verdict_id, decision, signature, decided_at, *text = rest
        address = open_address(self._vault, sealed_address)
        moderator = self._vault.open(signature)
        return Case(
            text_id=text_id,
            community=self._vault.open_community(sealed),
            order=Order.model_validate_json(asked),
            text=read_text(text),
            status=Status(status),
            was_held_back=position is None,
            matched=tuple(json.loads(matched)),
            reports=reports,
            opened_at=opened_at,
            link=address.link if address else "",
            is_stuck=bool(is_stuck),
            ruling=verdict_id and Ruling(verdict_id, Decision(decision), moderator, decided_at),
        )


async def _set_state(
    connection: aiosqlite.Connection, text_id: int, verdict_id: int | None, status: Status
) -> None:
    await connection.execute_fetchall(
        "UPDATE cases SET verdict_id = ? WHERE text_id = ?", (verdict_id, text_id)
    )
    await connection.execute_fetchall("UPDATE texts SET status = ? WHERE id = ?", (status, text_id))
    await refresh_cards(connection, text_id)
