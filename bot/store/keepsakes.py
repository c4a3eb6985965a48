"""The texts and menus that players have kept."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby
from typing import Any

import aiosqlite

from bot import spanish
from bot.menu.lines import Level, Line, Menu
from bot.messages import Caller
from bot.store.campaigns import Campaign, open_campaign
from bot.store.ledger import Entry, Request
from bot.store.rows import Book, first, insert
from model.orders import Tone
from model.words import fold, words

# A search reads all of a player's keepsakes, and has to stay quick.
MAX_KEEPSAKES = 1000


@dataclass(frozen=True)
class Keepsake:
    id: int
    number: int
    campaign: Campaign
    kind: str
    tone: Tone
    level: Level | None
    is_secret: bool
    lines: Mapping[int, Line]
    """Those that may be shown, of which there is at least one."""

    @property
    def menu(self) -> Menu | None:
        return Menu(self.level, self.tone, self.lines) if self.level else None

    @property
    def name(self) -> str:
        return spanish.menu.name_of(self.lines)


@dataclass(frozen=True)
class Search:
    """By default it finds everything."""

    beginnings: tuple[str, ...] = ()
    """One line must have a word that begins with each, as `searchable` spells it."""
    kind: str | None = None
    youngest: timedelta = timedelta.min
    oldest: timedelta = timedelta.max


@dataclass(frozen=True)
class Receipt:
    campaign: Campaign
    number: int
    is_new: bool


def searchable(text: str) -> list[str]:
    """Its words without case or accents. Even ñ goes, which many keyboards lack."""
    return words(fold(text).replace("ñ", "n"))


class Keepsakes(Book):
    """A caller reaches only their own, and of those only what may be shown."""

    async def keep(
        self, caller: Caller, request: Request, entries: Sequence[Entry]
    ) -> Receipt | None:
        """Copy one text, or the lines of a menu. None if the collection is full."""
        player, now = self._vault.player(caller), self._clock()
        source, is_menu = max(entry.id for entry in entries), len(entries) > 1

        async def change(connection: aiosqlite.Connection) -> Receipt | None:
            campaign = await open_campaign(connection, player, now)
            query = "SELECT number FROM keepsakes WHERE campaign_id = ? AND source = ?"
            if twin := await first(connection, query, campaign.id, source):
                return Receipt(campaign, twin[0], is_new=False)
            query = "SELECT count(*), ifnull(max(number), 0) + 1 FROM keepsakes WHERE player = ?"
            count, number = await first(connection, query, player)
            if count >= MAX_KEEPSAKES:
                return None
            keepsake = {
                "campaign_id": campaign.id,
                "player": player,
                "number": number,
                "source": source,
                "kind": request.order.kind if is_menu else entries[0].text.kind,
                "tone": entries[0].text.tone,
                "level": request.level if is_menu else None,
                "is_secret": request.is_secret,
                "kept_at": now,
            }
            keepsake_id = await insert(connection, "keepsakes", keepsake)
            # From the table, since a moderator may have acted after the request was read.
            await connection.executemany(
                "INSERT INTO kept_lines"
                " (keepsake_id, position, words, text_id, status, kind, name, text, price)"
                " SELECT ?, ?, ?, id, status, kind, name, text, price FROM texts"
                " WHERE id = ? AND status != 'erased'",
                [
                    (keepsake_id, entry.position if is_menu else 0, _words(entry.line), entry.id)
                    for entry in entries
                ],
            )
            return Receipt(campaign, number, is_new=True)

        return await self._database.write(change)

    async def search(
        self, caller: Caller, search: Search, campaign: Campaign | None = None
    ) -> list[int]:
        """The ids of those that match, the latest first."""
        rows = await self._database.read(
            """SELECT id FROM keepsakes
            WHERE player = ? AND campaign_id = ifnull(?, campaign_id) AND kind = ifnull(?, kind)
            AND ? - kept_at BETWEEN ? AND ? AND EXISTS (
                SELECT 1 FROM kept_lines WHERE keepsake_id = keepsakes.id AND status = 'shown'
                AND NOT EXISTS (SELECT 1 FROM json_each(?) WHERE NOT instr(words, ' ' || value))
            ) ORDER BY number DESC""",
            (
                self._vault.player(caller),
                campaign and campaign.id,
                search.kind,
                self._clock(),
                search.youngest.total_seconds(),
                search.oldest.total_seconds(),
                json.dumps(search.beginnings, ensure_ascii=False),
            ),
        )
        return [keepsake_id for (keepsake_id,) in rows]

    async def fetch(self, caller: Caller, ids: Sequence[int]) -> list[Keepsake]:
        """The latest first."""
        where = "keepsakes.id IN (SELECT value FROM json_each(?))"
        return await self._select(caller, where, json.dumps(ids))

    async def find(self, caller: Caller, keepsake_id: int) -> Keepsake | None:
        return next(iter(await self.fetch(caller, [keepsake_id])), None)

    async def numbered(self, caller: Caller, number: int) -> Keepsake | None:
        return next(iter(await self._select(caller, "number = ?", number)), None)

    async def edit(self, keepsake: Keepsake, position: int, line: Line) -> None:
        await self._execute(
            "UPDATE kept_lines SET name = ?, text = ?, words = ?, is_edited = TRUE"
            " WHERE keepsake_id = ? AND position = ?",
            line.name,
            line.text,
            _words(line),
            keepsake.id,
            position,
        )

    async def move(self, keepsake: Keepsake, campaign: Campaign) -> None:
        query = "UPDATE keepsakes SET campaign_id = ? WHERE id = ?"
        await self._execute(query, campaign.id, keepsake.id)

    async def unlock(self, keepsake: Keepsake) -> None:
        """This copy is no secret any more. Its original stays as it is."""
        await self._execute("UPDATE keepsakes SET is_secret = FALSE WHERE id = ?", keepsake.id)

    async def delete(self, keepsake: Keepsake) -> None:
        await self._execute("DELETE FROM keepsakes WHERE id = ?", keepsake.id)

    async def _select(self, caller: Caller, where: str, value: object) -> list[Keepsake]:
        rows = await self._database.read(
            "SELECT keepsakes.id, number, campaign_id, campaigns.name, keepsakes.kind, tone, level,"
            " is_secret, position, kept_lines.kind, kept_lines.name, text, price, is_edited"
            " FROM keepsakes JOIN campaigns ON campaigns.id = campaign_id"
            " JOIN kept_lines ON keepsake_id = keepsakes.id"
            f" WHERE keepsakes.player = ? AND {where} AND status = 'shown' ORDER BY number DESC",
            (self._vault.player(caller), value),
        )
        return [_read(list(lines)) for _, lines in groupby(rows, key=lambda row: row[0])]


def _words(line: Line) -> str:
    return "".join(f" {word}" for word in searchable(f"{line.name} {line.text}"))


def _read(rows: Sequence[Sequence[Any]]) -> Keepsake:
    keepsake_id, number, campaign_id, campaign, kind, tone, level, is_secret = rows[0][:8]
    return Keepsake(
        id=keepsake_id,
        number=number,
        campaign=Campaign(campaign_id, campaign),
        kind=kind,
        tone=Tone(tone),
        level=level and Level(level),
        is_secret=bool(is_secret),
        lines={
            position: Line(line_kind, name, text, price, bool(is_edited))
            for *_, position, line_kind, name, text, price, is_edited in rows
        },
    )
