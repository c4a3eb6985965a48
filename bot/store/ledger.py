"""What was asked, what was served, and how players rated it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import aiosqlite

from bot.menu.lines import Level, Line
from bot.messages import Caller, Community
from bot.store.consent import enrol
from bot.store.history import remember
from bot.store.posts import CARD_VIEW
from bot.store.rows import CHATTER, TEXT_COLUMNS, Book, Status, first, insert, read_text, text_row
from model.orders import Order, Text

Vote = Literal[-1, 1]
Priced = tuple[Text, int]

# A secret is for its asker alone, who on Telegram reads it in their private chat.
_WITHIN_REACH = """(
    requests.community = ? AND secrecy != 'secret'
    OR secrecy != 'open' AND requests.player = ? AND (requests.community = ? OR ?)
)"""
_OF_TEXT = "(SELECT request_id FROM texts WHERE id = ?)"


@dataclass(frozen=True)
class Entry:
    id: int
    position: int
    status: Status
    text: Text
    price: int = 0

    @property
    def line(self) -> Line:
        return Line(self.text.kind, self.text.name, self.text.text, self.price)


@dataclass(frozen=True)
class Request:
    id: int
    community: Community
    order: Order
    entries: list[Entry]
    """What was served, in order, without the lines of a menu that have been replaced."""
    is_secret: bool = False
    thread: int | None = None
    level: Level | None = None
    """Only a menu has one."""

    @property
    def shown(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.status is Status.SHOWN]


@dataclass(frozen=True)
class Ballot:
    status: Status
    """The vote has counted only if the text is shown."""
    name: str
    is_first: bool
    """The player had never voted, nor said whether their votes may be trained on."""


class Ledger(Book):
    """A caller reaches only their own community's rows, and no secret but their own."""

    async def record(
        self,
        caller: Caller,
        order: Order,
        served: Mapping[int, Priced],
        *,
        repeats: int | None = None,
        is_secret: bool = False,
        level: Level | None = None,
    ) -> Request:
        """The words of a request that `repeats` another stay their typist's, and as old."""
        player, now = self._vault.player(caller), self._clock()
        thread = caller.thread if is_secret else None
        request = {
            "platform": caller.platform,
            "community": self._vault.community(caller.community),
            "player": player,
            "asked": order.model_dump_json(exclude_defaults=True, exclude={"house", "avoid"}),
            "created_at": now,
            "secrecy": "secret" if is_secret else "open",
            "thread": thread,
            "level": level,
        }

        async def change(connection: aiosqlite.Connection) -> Request:
            # An answer of the innkeeper's gives away what he was told.
            if order.themes or order.prefix or order.kind == CHATTER:
                original = repeats and await first(
                    connection,
                    "SELECT typist, typed_at FROM requests WHERE id = ? AND typist IS NOT NULL",
                    repeats,
                )
                request["typist"], request["typed_at"] = original or (player, now)
            request_id = await insert(connection, "requests", request)
            entries = await self._add(connection, caller.community, request_id, served)
            return Request(request_id, caller.community, order, entries, is_secret, thread, level)

        return await self._database.write(change)

    async def replace(self, request: Request, old: Entry, new: Priced) -> None:
        """Put a new line in a menu, unless the menu has been erased or has expired meanwhile."""

        async def change(connection: aiosqlite.Connection) -> None:
            query = "SELECT 1 FROM texts WHERE id = ? AND status != 'erased'"
            if await first(connection, query, old.id):
                served = {old.position: new}
                [entry] = await self._add(connection, request.community, request.id, served)
                await connection.execute_fetchall(
                    "INSERT INTO post_texts (text_id, post_id)"
                    " SELECT ?, post_id FROM post_texts JOIN posts ON posts.id = post_id"
                    " WHERE text_id = ? AND target = ? AND view != ?",
                    (entry.id, old.id, request.id, CARD_VIEW),
                )

        await self._database.write(change)

    async def find(self, caller: Caller, request_id: int) -> Request | None:
        return await self._select(f"? AND {_WITHIN_REACH}", request_id, *self._reach(caller))

    async def find_by_text(self, caller: Caller, text_id: int) -> Request | None:
        return await self._select(f"{_OF_TEXT} AND {_WITHIN_REACH}", text_id, *self._reach(caller))

    async def find_last_menu(self, caller: Caller) -> Request | None:
        """The latest that the caller ordered where they are."""
        return await self._select(
            "(SELECT max(id) FROM requests WHERE player = ? AND community = ? AND level NOT NULL)",
            self._vault.player(caller),
            self._vault.community(caller.community),
        )

    async def look_up(self, request_id: int) -> Request | None:
        """For redrawing a message that has already shown it."""
        return await self._select("?", request_id)

    async def is_asker(self, caller: Caller, request: Request) -> bool:
        query = "SELECT 1 FROM requests WHERE id = ? AND player = ?"
        return bool(await self._database.read(query, (request.id, self._vault.player(caller))))

    async def reveal(self, request: Request) -> None:
        query = "UPDATE requests SET secrecy = 'revealed' WHERE id = ? AND secrecy = 'secret'"
        await self._execute(query, request.id)

    async def vote(self, caller: Caller, text_id: int, vote: Vote) -> Ballot | None:
        """Set the caller's one vote on a text. None if they were served no such."""
        player = self._vault.player(caller)

        async def change(connection: aiosqlite.Connection) -> Ballot | None:
            found = await first(
                connection,
                "SELECT status, name, (SELECT has_been_met FROM players WHERE player = ?)"
                " FROM texts JOIN requests ON requests.id = request_id"
                f" WHERE texts.id = ? AND position IS NOT NULL AND {_WITHIN_REACH}",
                player,
                text_id,
                *self._reach(caller),
            )
            if not found:
                return None
            ballot = Ballot(Status(found[0]), found[1], is_first=not found[2])
            if ballot.status is Status.SHOWN:
                # Not REPLACE, which would hide the old vote from the triggers that keep the score.
                await connection.execute_fetchall(
                    "INSERT INTO votes (text_id, player, value, voted_at) VALUES (?1, ?2, ?3, ?4)"
                    " ON CONFLICT DO UPDATE SET value = ?3, voted_at = ?4",
                    (text_id, player, vote, self._clock()),
                )
                if ballot.is_first:
                    await enrol(connection, caller.platform, player, is_met=True)
            return ballot

        return await self._database.write(change)

    def _reach(self, caller: Caller) -> tuple[object, ...]:
        community = self._vault.community(caller.community)
        return community, self._vault.player(caller), community, caller.is_alone

    async def _add(
        self,
        connection: aiosqlite.Connection,
        community: Community,
        request_id: int,
        served: Mapping[int, Priced],
    ) -> list[Entry]:
        entries = []
        for position, (text, price) in sorted(served.items()):
            row = {"request_id": request_id, "position": position, "price": price, **text_row(text)}
            text_id = await insert(connection, "texts", row)
            entries.append(Entry(text_id, position, Status.SHOWN, text, price))
        await remember(connection, self._vault, community, [entry.text for entry in entries])
        return entries

    async def _select(self, which: str, *parameters: object) -> Request | None:
        rows = await self._database.read(
            "SELECT requests.id, community, asked, secrecy, thread, level,"
            f" max(texts.id), position, status, price, {TEXT_COLUMNS}"
            " FROM requests JOIN texts ON request_id = requests.id"
            f" WHERE requests.id = {which} AND position IS NOT NULL"
            " GROUP BY position ORDER BY position",
            parameters,
        )
        if not rows:
            return None
        request_id, community, asked, secrecy, thread, level = rows[0][:6]
        return Request(
            id=request_id,
            community=self._vault.open_community(community),
            order=Order.model_validate_json(asked),
            entries=[Entry(r[6], r[7], Status(r[8]), read_text(r[10:]), r[9]) for r in rows],
            is_secret=secrecy == "secret",
            thread=thread,
            level=level and Level(level),
        )
