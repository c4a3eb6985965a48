"""Each community's settings. They are kept in memory too, as every order needs them at once."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

import aiosqlite

from bot.messages import Community
from bot.store.rows import Book
from model.orders import HouseRules, Record


class House(Record):
    desk: int | None = None
    """The channel or chat that gets the moderators' cards."""
    family: bool = False
    blocked: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()
    player_quota: int = 12
    """Orders a minute."""
    chat_quota: int = 40
    reports_to_hide: int = 3

    @property
    def rules(self) -> HouseRules:
        return HouseRules(family=self.family, blocked=self.blocked, allowed=self.allowed)


DEFAULTS = House()


@dataclass
class Houses(Book):
    _changed: dict[Community, House] = field(init=False)
    _turn: asyncio.Lock = field(init=False, default_factory=asyncio.Lock)

    async def load(self) -> None:
        rows = await self._database.read("SELECT community, settings FROM house_settings", ())
        self._changed = {
            self._vault.open_community(sealed): House.model_validate_json(self._vault.open(house))
            for sealed, house in rows
        }

    def of(self, community: Community) -> House:
        return self._changed.get(community, DEFAULTS)

    def served_by(self, desk: Community) -> list[Community]:
        """The communities whose cards go to a chat."""
        return [
            community
            for community, house in self._changed.items()
            if house.desk == desk.id and community.platform is desk.platform
        ]

    async def change(self, community: Community, edit: Callable[[House], House]) -> None:
        async with self._turn:
            house, sealed = edit(self.of(community)), self._vault.community(community)
            if house == DEFAULTS:
                await self._execute("DELETE FROM house_settings WHERE community = ?", sealed)
                self._changed.pop(community, None)
            else:
                await self._execute(
                    "REPLACE INTO house_settings (community, settings) VALUES (?, ?)",
                    sealed,
                    self._vault.seal(house.model_dump_json(exclude_defaults=True)),
                )
                self._changed[community] = house

    async def move(self, old: Community, new: Community) -> None:
        """Follow a chat to its new id, as a community and as a desk. Safe to repeat."""
        ids = self._vault.community(new), self._vault.community(old)

        async def rekey(connection: aiosqlite.Connection) -> None:
            for (table,) in await connection.execute_fetchall(
                "SELECT tables.name FROM sqlite_schema tables, pragma_table_info(tables.name) info"
                " WHERE tables.type = 'table' AND info.name = 'community'"
            ):
                await connection.execute_fetchall(
                    f"UPDATE OR REPLACE {table} SET community = ? WHERE community = ?", ids
                )

        async with self._turn:
            if old in self._changed:
                self._changed[new] = self._changed[old]  # its next order may not wait for the disk
            await self._database.write(rekey)
            self._changed.pop(old, None)
        await self._move_desk(old, new.id)

    async def forget(self, chat: Community) -> None:
        await self.change(chat, lambda _: DEFAULTS)
        await self._move_desk(chat, None)

    async def _move_desk(self, old: Community, new: int | None) -> None:
        for community in self.served_by(old):
            await self.change(community, lambda house: house.model_copy(update={"desk": new}))
