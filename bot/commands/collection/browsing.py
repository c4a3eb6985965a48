"""/coleccion, and looking through what it holds."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random

from bot.commands.collection import options, pages
from bot.commands.collection.curating import Curator
from bot.commands.collection.shelves import Shelves, named, require_identity
from bot.commands.definition import Command, Feature, Option, discreetly, unpack
from bot.commands.guessing import with_guess
from bot.errors import RefusalError
from bot.messages import Answer, Arguments, Button, Caller, Reply
from bot.spanish import collection as words
from bot.store.campaigns import Campaign
from bot.store.keepsakes import Search


@dataclass(frozen=True)
class Browser:
    shelves: Shelves
    curator: Curator
    rng: Random

    def feature(self) -> Feature:
        turn = discreetly(self._turn, in_place=True)
        buttons = {
            words.OPEN: discreetly(self._open),
            words.BACK: turn,
            words.FORWARD: turn,
            words.RANDOM: discreetly(self._draw_again),
            words.CAMPAIGNS: discreetly(self._list_campaigns),
        }
        command = Command(words.COMMAND, words.SUMMARY, self._ask, options.OPTIONS)
        suggestions = {options.CAMPAIGN: self.shelves.campaigns_like}
        return Feature([command], buttons, suggestions=suggestions)

    def _ask(self, caller: Caller, arguments: Arguments) -> Answer:
        require_identity(caller)
        return Answer(partial(self._answer, caller, options.read_verbs(arguments)), discreet=True)

    async def _answer(self, caller: Caller, given: dict[Option, str]) -> Reply:
        work = {
            options.CAMPAIGN: self._choose_campaign,
            options.SEARCH: self._search,
            options.DRAW: self._draw,
            options.SHOW: self._show,
            options.RENAME: self.curator.rename,
            options.EDIT: self.curator.edit,
            options.MOVE: self.curator.move,
            options.DELETE: self.curator.delete,
        }
        # In this order, so that a verb acts on the campaign that is named beside it.
        replies = [await work[verb](caller, given[verb]) for verb in work if verb in given]
        if replies:
            return replies[-1]
        return await self.shelves.page(caller, await self.shelves.open_campaign(caller))

    async def _choose_campaign(self, caller: Caller, name: str) -> Reply:
        return await (self.curator.open(caller, name) if name else self._list_campaigns(caller, 0))

    async def _search(self, caller: Caller, typed: str) -> Reply:
        if campaign := named(await self.shelves.campaigns.all(caller), typed):
            return await self.shelves.page(caller, campaign)
        keepsakes = self.shelves.keepsakes
        if not (ids := await keepsakes.search(caller, options.read_search(typed))):
            verbs = (option.name for option in options.OPTIONS)
            raise RefusalError(with_guess(words.NOT_FOUND, typed.partition(" ")[0], verbs))
        return pages.results(await keepsakes.fetch(caller, ids[: pages.MAX_RESULTS]), len(ids))

    async def _show(self, caller: Caller, value: str) -> Reply:
        reference = options.read_reference(options.SHOW, value, needs_rest=False)
        return pages.whole(await self.shelves.keepsake_by_number(caller, reference.number))

    async def _draw(self, caller: Caller, typed: str) -> Reply:
        campaign = await self.shelves.open_campaign(caller)
        return await self._draw_from(caller, campaign, options.read_search(typed))

    async def _draw_again(self, caller: Caller, campaign_id: int) -> Reply:
        campaign = await self.shelves.campaign_by_id(caller, campaign_id)
        return await self._draw_from(caller, campaign, Search())

    async def _draw_from(self, caller: Caller, campaign: Campaign, search: Search) -> Reply:
        if not (ids := await self.shelves.keepsakes.search(caller, search, campaign)):
            raise RefusalError(words.EMPTY if search == Search() else words.NOT_FOUND)
        reply = await self._open(caller, self.rng.choice(ids))
        again = ((Button(words.RANDOM, campaign.id),),) if search == Search() else ()
        return replace(reply, buttons=reply.buttons + again)

    async def _open(self, caller: Caller, keepsake_id: int) -> Reply:
        return pages.whole(await self.shelves.keepsake_by_id(caller, keepsake_id))

    async def _turn(self, caller: Caller, target: int) -> Reply:
        campaign_id, number = unpack(target)
        campaign = await self.shelves.campaign_by_id(caller, campaign_id)
        return await self.shelves.page(caller, campaign, number)

    async def _list_campaigns(self, caller: Caller, _: int) -> Reply:
        return pages.campaigns(await self.shelves.campaigns.all(caller))
