"""The one door that the fronts knock on. It routes requests and turns faults into replies."""

import asyncio
import logging
import re
import sqlite3
from collections.abc import Callable
from typing import NoReturn

from bot import spanish
from bot.commands.describe import Describer
from bot.commands.help import help_command
from bot.commands.vote import vote_buttons
from bot.commands.words import fold
from bot.errors import FatalError, RefusalError, one_line
from bot.messages import Answer, Arguments, Caller, Reply
from bot.serving import Kitchen, WorkerBusyError, WorkerFailedError
from bot.settings import Settings
from bot.store.database import Database
from bot.store.ledger import Ledger

log = logging.getLogger(__name__)

# Eighteen digits always fit SQLite's integers.
_BUTTON_DATA = re.compile(r"(?P<code>[a-z]+):(?P<target>[0-9]{1,18})")


class Tavern:
    """Neither `command` and `press` nor the answers that they return ever raise."""

    def __init__(
        self,
        kitchen: Kitchen,
        database: Database,
        key: bytes,
        settings: Settings,
        clock: Callable[[], float],
    ) -> None:
        kinds, ledger = kitchen.kinds, Ledger(database, key, clock)
        describer = Describer(kitchen, ledger)
        if not describer.commands:
            raise FatalError(f"The bot has no command for the model's kinds: {', '.join(kinds)}")
        buttons = {**vote_buttons(ledger), spanish.orders.AGAIN: describer.again}
        self.actions = list(buttons)
        self.commands = [*describer.commands, help_command(describer.commands, self.actions)]
        self._by_name = {
            name: command for command in self.commands for name in (command.name, *command.aliases)
        }
        self._by_code = {action.code: handler for action, handler in buttons.items()}
        self._is_open = True

    async def open(self) -> None:
        """Must come before the first request."""

    async def run(self) -> NoReturn:
        """Work in the background until cancelled."""
        while True:
            await asyncio.Event().wait()

    def has_command(self, name: str) -> bool:
        return fold(name) in self._by_name

    def command(self, caller: Caller, name: str, arguments: Arguments) -> Answer:
        def route() -> Answer:
            if not self.has_command(name):
                raise RefusalError(spanish.faults.UNKNOWN_COMMAND)
            return self._by_name[fold(name)].handle(caller, arguments)

        return self._guard(route)

    def press(self, caller: Caller, data: str) -> Answer:
        """`data` comes from the player's client, and may be anything."""

        def route() -> Answer:
            button = _BUTTON_DATA.fullmatch(data)
            if not button or button["code"] not in self._by_code:
                raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
            return self._by_code[button["code"]](caller, int(button["target"]))

        return self._guard(route)

    def close(self) -> None:
        """Turn new requests away. Those already accepted are still served."""
        self._is_open = False

    def _guard(self, route: Callable[[], Answer]) -> Answer:
        if not self._is_open:
            return Answer.aside(Reply(spanish.faults.CLOSING))
        try:
            answer = route()
        except Exception as error:
            return Answer.aside(_apologise(error))

        async def make() -> Reply:
            try:
                return await answer.make()
            except Exception as error:
                return _apologise(error)

        return Answer(make, answer.discreet)


def _apologise(error: Exception) -> Reply:
    match error:
        case RefusalError():
            return Reply(str(error))
        case WorkerBusyError():
            return Reply(spanish.faults.BUSY)
        case TimeoutError():
            log.warning("An order missed its deadline")
            return Reply(spanish.faults.TOO_SLOW)
        case WorkerFailedError():
            return Reply(spanish.faults.WORKER_FAILED)
        case sqlite3.Error():
            log.error("The database failed: %s", one_line(error))
            return Reply(spanish.faults.STORE_FAILED)
        case _:
            log.error("A request failed", exc_info=error)
            return Reply(spanish.faults.UNEXPECTED)
