"""/ajustes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from bot import spanish
from bot.commands.definition import Command, Feature, discreetly
from bot.commands.house_options import DESK, OPTIONS, WHEN_ALONE, apply
from bot.commands.named import read_named
from bot.commands.rights import Rights
from bot.errors import RefusalError
from bot.hosts import Host
from bot.messages import Arguments, Button, Caller, Card, Platform, Reply
from bot.spanish import options, settings
from bot.store.houses import Houses
from model.words import fold


@dataclass(frozen=True)
class Housekeeper:
    houses: Houses
    rights: Rights
    hosts: Mapping[Platform, Host]

    def feature(self) -> Feature:
        command = Command(settings.COMMAND, settings.SUMMARY, discreetly(self._adjust), OPTIONS)
        return Feature([command], {settings.WORDS: discreetly(self._list_words)})

    async def _adjust(self, caller: Caller, arguments: Arguments) -> Reply:
        has_full_rights = await self._authorise(caller)
        given = read_named(arguments, OPTIONS)
        if not given:
            return self._overview(caller)
        if not has_full_rights and given.keys() - WHEN_ALONE:
            allowed = spanish.series.all_of([option.name for option in WHEN_ALONE])
            raise RefusalError(settings.NOT_WHEN_ALONE.format(options=allowed))
        if DESK in given:
            given[DESK] = str(await self._check_desk(caller, given[DESK]))
        await self.houses.change(caller.community, partial(apply, given))
        overview = self._overview(caller)
        return replace(overview, text=settings.SAVED, cards=overview.cards[:1])

    async def _list_words(self, caller: Caller, _: int) -> Reply:
        await self._authorise(caller)
        house = self.houses.of(caller.community)
        lists = {settings.BLOCKED_TITLE: house.blocked, settings.ALLOWED_TITLE: house.allowed}
        cards = (Card(name, ", ".join(words) or settings.NO_WORDS) for name, words in lists.items())
        return Reply(cards=tuple(cards), private=True)

    async def _authorise(self, caller: Caller) -> bool:
        """Whether they moderate here. A player may also look after their own private chat."""
        if caller.is_alone:
            return await self.rights.moderates(caller, caller.community)
        await self.rights.require(caller, caller.community)
        return True

    async def _check_desk(self, caller: Caller, typed: str) -> int:
        host = self.hosts.get(caller.platform)
        chat = str(caller.player) if fold(typed) == settings.OWN_CHAT else typed
        if not host or not re.fullmatch("-?[0-9]{1,19}", chat):
            raise RefusalError(settings.BAD_DESK.format(how=_how_to_set_desk(caller)))
        await host.check_desk(caller, int(chat))
        return int(chat)

    def _overview(self, caller: Caller) -> Reply:
        """Telegram shows it to the whole group, so it names neither the words nor the desk."""
        house = self.houses.of(caller.community)
        state = settings.OVERVIEW.format(
            desk=options.YES if house.desk else options.NO,
            family=options.YES if house.family else options.NO,
            blocked=len(house.blocked),
            allowed=len(house.allowed),
            player_quota=house.player_quota,
            chat_quota=house.chat_quota,
            reports=house.reports_to_hide,
        )
        how = Card(settings.HOW_TITLE, f"{settings.HOW}\n{_how_to_set_desk(caller)}")
        buttons = ((Button(settings.WORDS),),) if house.blocked or house.allowed else ()
        return Reply(cards=(Card(settings.TITLE, state), how), buttons=buttons)


def _how_to_set_desk(caller: Caller) -> str:
    return settings.HOW_DESK[caller.platform].format(chat=caller.community.id)
