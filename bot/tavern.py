"""The one door that the fronts knock on. It routes requests and turns faults into replies."""

import logging
import re
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot import spanish
from bot.commands.definition import MAX_SUGGESTIONS, Feature
from bot.commands.guessing import closest
from bot.commands.help import help_command
from bot.commands.samples import sample
from bot.commands.screening import without_bad_echo
from bot.commands.staff import hire_staff
from bot.concurrency import race
from bot.courier import Courier
from bot.errors import RefusalError, one_line
from bot.hosts import Address, Host
from bot.messages import Answer, Arguments, Attachment, Caller, Card, Community, Platform, Reply
from bot.serving import Kitchen, WorkerBusyError, WorkerFailedError
from bot.settings import Settings
from bot.store.database import Database
from bot.store.houses import Houses
from bot.store.posts import Posts
from bot.store.vault import Vault
from model.words import fold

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
        self._kitchen = kitchen
        self._posts = Posts(*store)
        self._houses = Houses(*store)
        self._hosts: dict[Platform, Host] = {}
        self._courier = Courier(self._posts, self._houses, self._hosts)
        self._offer(hire_staff(kitchen, store, self._houses, self._courier, self._hosts, settings))
        self._is_open = False

    def _offer(self, features: Sequence[Feature]) -> None:
        commands = [command for feature in features for command in feature.commands]
        buttons = {action: each for feature in features for action, each in feature.buttons.items()}
        self.actions = list(buttons)
        self.commands = [*commands, help_command(commands)]
        self._by_name = {
            name: command for command in self.commands for name in (command.name, *command.aliases)
        }
        self._by_code = {action.code: handler for action, handler in buttons.items()}
        self._views = {name: view for feature in features for name, view in feature.views.items()}
        self._chores = [chore for feature in features for chore in feature.chores]
        self._suggesters = {
            option.name: each
            for feature in features
            for option, each in feature.suggestions.items()
        }

    async def open(self) -> None:
        """Until then, requests are turned away."""
        await self._houses.load()
        self._is_open = True

    async def run(self) -> None:
        """Work in the background until cancelled."""
        await race(self._courier.run(self._views), *(chore() for chore in self._chores))

    def close(self) -> None:
        """Turn new requests away. Those already accepted are still served."""
        self._is_open = False

    def connect(self, platform: Platform, host: Host) -> None:
        self._hosts[platform] = host
        self._courier.wake()

    def is_addressed(self, name: str) -> bool:
        """Whether a command is ours, or a slip of the finger away from one."""
        return fold(name) in self._by_name or self._guess(name) is not None

    def command(
        self, caller: Caller, name: str, arguments: Arguments, file: Attachment | None = None
    ) -> Answer:
        def route() -> Answer:
            if fold(name) not in self._by_name:
                guess = self._guess(name)
                mistyped = spanish.faults.MISTYPED_COMMAND.format(guess=guess)
                raise RefusalError(mistyped if guess else spanish.faults.UNKNOWN_COMMAND)
            command = self._by_name[fold(name)]
            if file and command.handle_file:
                return command.handle_file(caller, arguments, file)
            return command.handle(caller, arguments)

        return self._guard(caller, route)

    def press(self, caller: Caller, data: str) -> Answer:
        """`data` comes from the player's client, and may be anything."""

        def route() -> Answer:
            button = _BUTTON_DATA.fullmatch(data)
            if not button or button["code"] not in self._by_code:
                raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
            return self._by_code[button["code"]](caller, int(button["target"]))

        return self._guard(caller, route)

    async def suggest(self, caller: Caller, option: str, typed: str) -> list[str]:
        """Values for an option that is being typed."""
        try:
            if self._is_open and option in self._suggesters:
                return (await self._suggesters[option](caller, typed))[:MAX_SUGGESTIONS]
        except Exception as error:
            log.error("Could not complete an option: %s", one_line(error))
        return []

    def sample(self, caller: Caller, query: str) -> list[Card]:
        """Texts that are ready now. They are not recorded, and have no buttons."""
        try:
            if self._is_open:
                return sample(self._kitchen, self._houses.of(caller.community).rules, query)
        except Exception as error:
            log.error("Could not offer ready texts: %s", one_line(error))
        return []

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

    def _guess(self, name: str) -> str | None:
        return closest(name, (command.name for command in self.commands))

    def _guard(self, caller: Caller, route: Callable[[], Answer]) -> Answer:
        if not self._is_open:
            return Answer.aside(Reply(spanish.faults.CLOSING))
        try:
            answer = route()
        except Exception as error:
            return Answer.aside(self._explain(caller, error), expendable=True)

        async def make() -> Reply:
            try:
                reply = await answer.make()
            except Exception as error:
                return self._explain(caller, error)
            # Only a forged button gets this far.
            is_leak = reply.private and not answer.discreet
            return Reply(spanish.faults.UNKNOWN_BUTTON) if is_leak else reply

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
