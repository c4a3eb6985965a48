"""The button that turns a menu into a picture."""

import asyncio
from functools import partial

from bot import spanish
from bot.commands import tray
from bot.commands.definition import ButtonHandler, Feature
from bot.commands.menu_cards import menu_of
from bot.commands.quotas import Quotas
from bot.errors import RefusalError
from bot.exports import slug
from bot.menu.lines import Menu
from bot.menu.printing import print_menu
from bot.messages import Action, Answer, Caller, Community, File, Reply
from bot.store.keepsakes import Keepsakes
from bot.store.ledger import Ledger

VIEW = "print"
MAX_WAITING = 10


class Printer:
    def __init__(self, ledger: Ledger, keepsakes: Keepsakes, quotas: Quotas) -> None:
        self._ledger = ledger
        self._keepsakes = keepsakes
        self._quotas = quotas
        self._press = asyncio.Lock()  # one page at a time, for the memory that it takes
        self._waiting = 0

    def feature(self) -> Feature:
        buttons: dict[Action, ButtonHandler] = {
            spanish.menu.PRINT: partial(self._print_served, False),
            spanish.menu.PRINT_SECRET: partial(self._print_served, True),
            spanish.menu.PRINT_KEPT: self._print_kept,
        }
        return Feature(buttons=buttons, views={VIEW: self._redraw})

    def _print_served(self, is_private: bool, caller: Caller, request_id: int) -> Answer:
        async def make() -> Reply:
            request = await self._ledger.find(caller, request_id)
            if not (request and request.level and request.shown):
                raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
            return Reply(
                file=await self._print(menu_of(request)),
                private=is_private or request.is_secret,
                live=tray.live(VIEW, request),
            )

        self._admit(caller)
        return Answer(make, discreet=is_private)

    def _print_kept(self, caller: Caller, keepsake_id: int) -> Answer:
        async def make() -> Reply:
            keepsake = await self._keepsakes.find(caller, keepsake_id)
            if not (keepsake and keepsake.menu):
                raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
            return Reply(file=await self._print(keepsake.menu), private=True)

        self._admit(caller)
        return Answer(make, discreet=True)

    def _admit(self, caller: Caller) -> None:
        if self._waiting >= MAX_WAITING:
            raise RefusalError(spanish.faults.BUSY)
        self._quotas.spend(caller)

    async def _print(self, menu: Menu) -> File:
        self._waiting += 1
        try:
            async with self._press:
                picture = await asyncio.to_thread(print_menu, menu)
        finally:
            self._waiting -= 1
        return File(f"{slug(spanish.menu.name_of(menu.lines))}.png", picture)

    async def _redraw(self, _: Community, request_id: int) -> Reply | None:
        request = await self._ledger.look_up(request_id)
        return Reply(file=await self._print(menu_of(request))) if request else None
