"""The named parts of a player's collection. One of them is open, and takes what is kept."""

from dataclasses import dataclass

import aiosqlite

from bot import spanish
from bot.messages import Caller
from bot.store.rows import Book, first, insert

# As many as there is room for buttons.
MAX_CAMPAIGNS = 25

_NEXT_CHOICE = "(SELECT ifnull(max(choice), 0) + 1 FROM campaigns WHERE player = ?1)"


@dataclass(frozen=True)
class Campaign:
    id: int
    name: str


class Campaigns(Book):
    """A caller reaches only their own."""

    async def all(self, caller: Caller) -> list[Campaign]:
        """The open one first, then those that were open most lately."""
        rows = await self._database.read(
            "SELECT id, name FROM campaigns WHERE player = ? ORDER BY choice DESC",
            (self._vault.player(caller),),
        )
        return [Campaign(*row) for row in rows]

    async def found(self, caller: Caller, name: str) -> Campaign | None:
        """A new campaign, which is open only if it is the first. None if they have too many."""
        player, now = self._vault.player(caller), self._clock()

        async def change(connection: aiosqlite.Connection) -> Campaign | None:
            query = "SELECT count(*) FROM campaigns WHERE player = ?"
            (count,) = await first(connection, query, player)
            return await _found(connection, player, name, now) if count < MAX_CAMPAIGNS else None

        return await self._database.write(change)

    async def open(self, caller: Caller, campaign: Campaign) -> None:
        await self._execute(
            f"UPDATE campaigns SET choice = {_NEXT_CHOICE} WHERE player = ?1 AND id = ?2",
            self._vault.player(caller),
            campaign.id,
        )

    async def rename(self, caller: Caller, campaign: Campaign, name: str) -> None:
        await self._execute(
            "UPDATE campaigns SET name = ? WHERE player = ? AND id = ?",
            name,
            self._vault.player(caller),
            campaign.id,
        )

    async def delete(self, caller: Caller, campaign: Campaign) -> None:
        """With all that it holds."""
        await self._execute(
            "DELETE FROM campaigns WHERE player = ? AND id = ?",
            self._vault.player(caller),
            campaign.id,
        )


async def open_campaign(connection: aiosqlite.Connection, player: bytes, now: float) -> Campaign:
    """The one that is open. A player who has none is given one."""
    query = "SELECT id, name FROM campaigns WHERE player = ? ORDER BY choice DESC LIMIT 1"
    if row := await first(connection, query, player):
        return Campaign(*row)
    return await _found(connection, player, spanish.collection.FIRST_CAMPAIGN, now)


async def _found(
    connection: aiosqlite.Connection, player: bytes, name: str, now: float
) -> Campaign:
    query = "SELECT ifnull(min(choice), 1) - 1 FROM campaigns WHERE player = ?"
    (choice,) = await first(connection, query, player)
    row = {"player": player, "name": name, "choice": choice, "created_at": now}
    return Campaign(await insert(connection, "campaigns", row), name)
