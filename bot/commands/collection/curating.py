"""Changing a collection: its campaigns, and the wording and place of what it holds."""

import asyncio
from dataclasses import dataclass, field, replace

from bot.commands.collection import options, pages
from bot.commands.collection.shelves import Shelves, named
from bot.commands.definition import Feature, Option, discreetly
from bot.commands.screening import vet_text
from bot.errors import RefusalError
from bot.menu.lines import PLACE
from bot.messages import Button, Caller, Card, Reply
from bot.serving import Kitchen
from bot.spanish import collection as words
from bot.store.campaigns import MAX_CAMPAIGNS, Campaign
from bot.store.houses import Houses
from bot.store.keepsakes import Keepsake, Search, searchable

MAX_CAMPAIGN_LENGTH = 40
# A menu with every line this long still fits one message, and its printed page.
MAX_NAME_LENGTH = 60
MAX_TEXT_LENGTH = 400


@dataclass(frozen=True)
class Curator:
    shelves: Shelves
    kitchen: Kitchen
    houses: Houses
    # Held from finding that a name is free until it is taken.
    _naming: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    def feature(self) -> Feature:
        buttons = {
            words.CHOOSE: discreetly(self._choose, in_place=True),
            words.CHANGE: discreetly(self._explain_changes),
            words.UNLOCK: discreetly(self._unlock, in_place=True),
            words.DISCARD: discreetly(self._ask_to_discard),
            words.CONFIRM: discreetly(self._discard, in_place=True),
            words.CONFIRM_CAMPAIGN: discreetly(self._disband, in_place=True),
        }
        return Feature(buttons=buttons)

    async def open(self, caller: Caller, name: str) -> Reply:
        campaign, is_new = await self._find_or_found(caller, options.unquoted(name))
        return await self._open(caller, campaign, words.FOUNDED if is_new else words.OPENED)

    async def rename(self, caller: Caller, value: str) -> Reply:
        if not (name := options.after_campaign(value)):
            return await self._reword(caller, options.RENAME, value)
        campaign = await self.shelves.open_campaign(caller)
        self._vet(caller, name, MAX_CAMPAIGN_LENGTH)
        async with self._naming:
            if named(await self.shelves.campaigns.all(caller), name) not in (None, campaign):
                raise RefusalError(words.NAME_TAKEN)
            await self.shelves.campaigns.rename(caller, campaign, name)
        return await self.shelves.page(caller, replace(campaign, name=name), notice=words.CHANGED)

    async def edit(self, caller: Caller, value: str) -> Reply:
        return await self._reword(caller, options.EDIT, value)

    async def move(self, caller: Caller, value: str) -> Reply:
        reference = options.read_reference(options.MOVE, value, needs_rest=True)
        keepsake = await self._whole(caller, options.MOVE, reference)
        name = options.after_campaign(reference.rest) or reference.rest
        campaign, _ = await self._find_or_found(caller, name)
        await self.shelves.keepsakes.move(keepsake, campaign)
        moved = words.MOVED.format(campaign=campaign.name)
        return pages.whole(replace(keepsake, campaign=campaign), moved)

    async def delete(self, caller: Caller, value: str) -> Reply:
        """Only asks. A button does it."""
        if (name := options.after_campaign(value)) is None:
            reference = options.read_reference(options.DELETE, value, needs_rest=False)
            return _are_you_sure(await self._whole(caller, options.DELETE, reference))
        shelves = self.shelves
        campaign = await (
            shelves.campaign_by_name(caller, name) if name else shelves.open_campaign(caller)
        )
        count = len(await shelves.keepsakes.search(caller, Search(), campaign))
        card = Card(words.SURE, words.SURE_OF_CAMPAIGN.format(campaign=campaign.name, count=count))
        button = Button(words.CONFIRM_CAMPAIGN, campaign.id)
        return Reply(cards=(card,), buttons=((button,),), private=True)

    async def _whole(self, caller: Caller, verb: Option, reference: options.Reference) -> Keepsake:
        """A line of a menu is not moved or deleted, and must not be taken for the whole."""
        if reference.position:
            raise options.usage(verb)
        return await self.shelves.keepsake_by_number(caller, reference.number)

    async def _reword(self, caller: Caller, verb: Option, value: str) -> Reply:
        reference = options.read_reference(verb, value, needs_rest=True)
        keepsake = await self.shelves.keepsake_by_number(caller, reference.number)
        if not (line := keepsake.lines.get(reference.position)):
            raise RefusalError(words.NO_SUCH_LINE.format(number=reference.number))
        is_name = verb == options.RENAME
        self._vet(caller, reference.rest, MAX_NAME_LENGTH if is_name else MAX_TEXT_LENGTH)
        edited = (
            replace(line, name=reference.rest) if is_name else replace(line, text=reference.rest)
        )
        if edited != line:
            await self.shelves.keepsakes.edit(keepsake, reference.position, edited)
        return pages.whole(await self.shelves.keepsake_by_id(caller, keepsake.id), words.CHANGED)

    async def _find_or_found(self, caller: Caller, name: str) -> tuple[Campaign, bool]:
        async with self._naming:
            if campaign := named(await self.shelves.campaigns.all(caller), name):
                return campaign, False
            self._vet(caller, name, MAX_CAMPAIGN_LENGTH)
            if not (campaign := await self.shelves.campaigns.found(caller, name)):
                raise RefusalError(words.TOO_MANY_CAMPAIGNS.format(most=MAX_CAMPAIGNS))
            return campaign, True

    def _vet(self, caller: Caller, typed: str, most: int) -> None:
        if len(typed) > most:
            raise RefusalError(words.TOO_LONG.format(most=most))
        if not searchable(typed):
            raise RefusalError(words.NO_LETTERS)
        vet_text(self.kitchen.screen, typed, self.houses.of(caller.community).rules)

    async def _open(self, caller: Caller, campaign: Campaign, notice: str) -> Reply:
        await self.shelves.campaigns.open(caller, campaign)
        return await self.shelves.page(caller, campaign, notice=notice)

    async def _choose(self, caller: Caller, campaign_id: int) -> Reply:
        campaign = await self.shelves.campaign_by_id(caller, campaign_id)
        return await self._open(caller, campaign, words.OPENED)

    async def _explain_changes(self, caller: Caller, keepsake_id: int) -> Reply:
        keepsake = await self.shelves.keepsake_by_id(caller, keepsake_id)
        text = keepsake.lines[PLACE].text if PLACE in keepsake.lines else ""
        lines = [words.CHANGE_HELP.format(number=keepsake.number, name=keepsake.name, text=text)]
        if keepsake.menu:
            lines.append(words.LINE_HELP.format(number=keepsake.number))
        return Reply(cards=(Card(words.CHANGE_TITLE, "\n\n".join(lines)),), private=True)

    async def _unlock(self, caller: Caller, keepsake_id: int) -> Reply:
        keepsake = await self.shelves.keepsake_by_id(caller, keepsake_id)
        await self.shelves.keepsakes.unlock(keepsake)
        return pages.whole(replace(keepsake, is_secret=False), words.UNLOCKED)

    async def _ask_to_discard(self, caller: Caller, keepsake_id: int) -> Reply:
        return _are_you_sure(await self.shelves.keepsake_by_id(caller, keepsake_id))

    async def _discard(self, caller: Caller, keepsake_id: int) -> Reply:
        keepsake = await self.shelves.keepsake_by_id(caller, keepsake_id)
        await self.shelves.keepsakes.delete(keepsake)
        return await self.shelves.page(caller, keepsake.campaign, notice=words.DELETED)

    async def _disband(self, caller: Caller, campaign_id: int) -> Reply:
        campaign = await self.shelves.campaign_by_id(caller, campaign_id)
        await self.shelves.campaigns.delete(caller, campaign)
        return replace(
            pages.campaigns(await self.shelves.campaigns.all(caller)), text=words.DELETED
        )


def _are_you_sure(keepsake: Keepsake) -> Reply:
    card = pages.summary(keepsake)
    question = Card(words.SURE, f"{card.title}\n{card.body}")
    return Reply(cards=(question,), buttons=((Button(words.CONFIRM, keepsake.id),),), private=True)
