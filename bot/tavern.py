"""The one door that the fronts knock on. It routes requests and turns faults into replies."""

import logging
import re
import sqlite3
from collections.abc import Callable
from dataclasses import replace

from bot import spanish
from bot.commands.definition import Feature
from bot.commands.describe import Describer
from bot.commands.help import help_command
from bot.commands.house import Housekeeper
from bot.commands.privacy import COPIES_WITHIN_SECONDS, Privacy
from bot.commands.quotas import Quotas
from bot.commands.report import reporting
from bot.commands.review import Reviewer
from bot.commands.rights import Rights
from bot.commands.screening import without_bad_echo
from bot.commands.vote import voting
from bot.commands.words import fold
from bot.concurrency import race
from bot.courier import Courier
from bot.errors import FatalError, RefusalError, one_line
from bot.hosts import Address, Host
from bot.messages import Answer, Arguments, Caller, Community, Platform, Reply
from bot.serving import Kitchen, WorkerBusyError, WorkerFailedError
from bot.settings import Settings
from bot.store.cases import Cases
from bot.store.consent import Consent
from bot.store.database import Database
from bot.store.docket import Docket
from bot.store.houses import Houses
from bot.store.ledger import Ledger
from bot.store.personal import PersonalData
from bot.store.posts import Posts
from bot.store.vault import Vault
from bot.throttle import Throttle

log = logging.getLogger(__name__)

# Eighteen digits always fit SQLite's integers.
_BUTTON_DATA = re.compile(r"(?P<code>[a-z]+):(?P<target>[0-9]{1,18})")


class Tavern:
    """Nothing that a front calls ever raises, nor do the answers that it gets."""

    def __init__(
        self,
        kitchen: Kitchen,
        database: Database,
        key: bytes,
        settings: Settings,
        clock: Callable[[], float],
    ) -> None:
        store = database, Vault(key), clock
        ledger, docket = Ledger(*store), Docket(*store)
        self._kitchen = kitchen
        self._posts = Posts(*store)
        self._houses = houses = Houses(*store)
        self._hosts: dict[Platform, Host] = {}
        self._courier = courier = Courier(self._posts, houses, self._hosts)
        copies = Throttle(COPIES_WITHIN_SECONDS, clock)
        self._privacy = Privacy(
            PersonalData(*store), Consent(*store), houses, courier, settings, copies
        )
        rights = Rights(settings.taberna_moderators, self._hosts)
        self._offer(
            Describer(kitchen, ledger, docket, houses, Quotas(houses, clock), courier).feature(),
            voting(ledger),
            reporting(ledger, docket, houses, courier, clock),
            self._privacy.feature(),
            Reviewer(Cases(*store), houses, rights, courier).feature(),
            Housekeeper(houses, rights, self._hosts).feature(),
        )
        self._is_open = False

    def _offer(self, *features: Feature) -> None:
        if not features[0].commands:
            kinds = ", ".join(self._kitchen.kinds)
            raise FatalError(f"The bot has no command for the model's kinds: {kinds}")
        commands = [command for feature in features for command in feature.commands]
        buttons = {action: each for feature in features for action, each in feature.buttons.items()}
        self.actions = list(buttons)
        self.commands = [*commands, help_command(commands)]
        self._by_name = {
            name: command for command in self.commands for name in (command.name, *command.aliases)
        }
        self._by_code = {action.code: handler for action, handler in buttons.items()}
        self._views = {name: view for feature in features for name, view in feature.views.items()}

    async def open(self) -> None:
        """Until then, requests are turned away."""
        await self._houses.load()
        self._is_open = True

    async def run(self) -> None:
        """Work in the background until cancelled."""
        await race(self._courier.run(self._views), self._privacy.sweep())

    def close(self) -> None:
        """Turn new requests away. Those already accepted are still served."""
        self._is_open = False

    def connect(self, platform: Platform, host: Host) -> None:
        self._hosts[platform] = host
        self._courier.wake()

    def has_command(self, name: str) -> bool:
        return fold(name) in self._by_name

    def command(self, caller: Caller, name: str, arguments: Arguments) -> Answer:
        def route() -> Answer:
            if not self.has_command(name):
                raise RefusalError(spanish.faults.UNKNOWN_COMMAND)
            return self._by_name[fold(name)].handle(caller, arguments)

        return self._guard(caller, route)

    def press(self, caller: Caller, data: str) -> Answer:
        """`data` comes from the player's client, and may be anything."""

        def route() -> Answer:
            button = _BUTTON_DATA.fullmatch(data)
            if not button or button["code"] not in self._by_code:
                raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
            return self._by_code[button["code"]](caller, int(button["target"]))

        return self._guard(caller, route)

    async def posted(self, community: Community, reply: Reply, address: Address) -> None:
        """Note where a reply went, in case a moderator removes one of its texts."""
        try:
            if reply.live and await self._posts.record(community, reply.live, address):
                self._courier.wake()
        except sqlite3.Error as error:
            log.error("Could not note where a reply was posted: %s", one_line(error))

    async def moved(self, old: Community, new: Community) -> None:
        """A chat has a new id."""
        try:
            await self._houses.move(old, new)
        except sqlite3.Error as error:
            log.error("Could not follow a group to its new id: %s", one_line(error))

    def _guard(self, caller: Caller, route: Callable[[], Answer]) -> Answer:
        if not self._is_open:
            return Answer.aside(Reply(spanish.faults.CLOSING))
        try:
            answer = route()
        except Exception as error:
            return Answer.aside(self._explain(caller, error), expendable=True)

        async def make() -> Reply:
            try:
                return await answer.make()
            except Exception as error:
                return self._explain(caller, error)

        return replace(answer, make=make)

    def _explain(self, caller: Caller, error: Exception) -> Reply:
        if not isinstance(error, RefusalError):
            return _apologise(error)
        try:
            rules = self._houses.of(caller.community).rules
            return Reply(without_bad_echo(self._kitchen.screen, str(error), rules))
        except Exception as failure:
            failure.__context__ = None  # the refusal holds a player's words, which no log may
            return _apologise(failure)


def _apologise(error: Exception) -> Reply:
    match error:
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
