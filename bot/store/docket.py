"""How a text comes before the moderators: players report it, or screening holds it back."""

import json
from collections.abc import Sequence
from enum import Enum, auto

import aiosqlite

from bot.messages import Caller, Community
from bot.store.houses import House
from bot.store.posts import add_post, live_card, refresh_cards
from bot.store.rows import Book, Status, first, insert, text_row
from model.orders import HeldBack

# Nobody waits for these texts, so they must not bury the players' reports.
MAX_OPEN_HELD_BACK = 3


class Filing(Enum):
    """What came of a report."""

    NOTED = auto()
    HIDDEN = auto()
    APPROVED = auto()
    """A moderator had passed the text already."""
    WITHDRAWN = auto()
    """It had been removed or erased already."""


class Docket(Book):
    async def report(self, caller: Caller, text_id: int, house: House) -> Filing | None:
        """None if the caller's community was served no such text."""
        needed = 1 if caller.is_alone else house.reports_to_hide

        async def change(connection: aiosqlite.Connection) -> Filing | None:
            found = await first(
                connection,
                "SELECT status, cases.text_id, verdict_id FROM texts"
                " JOIN requests ON requests.id = request_id LEFT JOIN cases ON text_id = texts.id"
                " WHERE texts.id = ? AND requests.community = ? AND position IS NOT NULL"
                " AND secrecy != 'secret'",
                text_id,
                self._vault.community(caller.community),
            )
            if not found:
                return None
            status, has_case, has_verdict = found
            if status in {Status.REMOVED, Status.ERASED}:
                return Filing.WITHDRAWN
            if has_verdict:
                return Filing.APPROVED
            if not has_case:
                await self._open(connection, caller.community, text_id, house)
            count = await self._add_report(connection, caller, text_id)
            if status == Status.SHOWN and count < needed:
                return Filing.NOTED
            await _hide(connection, text_id)
            return Filing.HIDDEN

        return await self._database.write(change)

    async def hold(
        self, community: Community, request_id: int, held: HeldBack, house: House
    ) -> None:
        """Queue a text that was not served, unless enough such are waiting."""

        async def change(connection: aiosqlite.Connection) -> None:
            (waiting,) = await first(
                connection,
                "SELECT count(*) FROM cases JOIN texts ON texts.id = text_id"
                " WHERE community = ? AND verdict_id IS NULL AND position IS NULL",
                self._vault.community(community),
            )
            if waiting < MAX_OPEN_HELD_BACK:
                row = {"request_id": request_id, **text_row(held.text)}
                text_id = await insert(connection, "texts", row)
                await self._open(connection, community, text_id, house, held.matched)
                await _hide(connection, text_id)

        await self._database.write(change)

    async def _open(
        self,
        connection: aiosqlite.Connection,
        community: Community,
        text_id: int,
        house: House,
        matched: Sequence[str] = (),
    ) -> None:
        case = {
            "text_id": text_id,
            "community": self._vault.community(community),
            "matched": json.dumps(matched, ensure_ascii=False),
            "hides": False,
            "opened_at": self._clock(),
        }
        await insert(connection, "cases", case)
        if house.desk:
            card = live_card(text_id)
            await add_post(connection, self._vault, community, card, address=None, is_due=True)

    async def _add_report(
        self, connection: aiosqlite.Connection, caller: Caller, text_id: int
    ) -> int:
        """Returns how many players have reported the text."""
        if await first(
            connection,
            "INSERT OR IGNORE INTO reports (text_id, player, reported_at) VALUES (?, ?, ?)"
            " RETURNING 1",
            text_id,
            self._vault.player(caller),
            self._clock(),
        ):
            await refresh_cards(connection, text_id)
        row = await first(connection, "SELECT count(*) FROM reports WHERE text_id = ?", text_id)
        return int(row[0])


async def _hide(connection: aiosqlite.Connection, text_id: int) -> None:
    await connection.execute_fetchall("UPDATE cases SET hides = TRUE WHERE text_id = ?", (text_id,))
    await connection.execute_fetchall("UPDATE texts SET status = 'hidden' WHERE id = ?", (text_id,))
