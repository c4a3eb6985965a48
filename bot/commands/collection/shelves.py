"""Finding the part of a collection that a player means. What is not there raises RefusalError."""

from dataclasses import dataclass, replace

from bot import spanish
from bot.commands.collection import pages
from bot.commands.collection.options import after_campaign
from bot.errors import RefusalError
from bot.messages import Caller, Reply
from bot.spanish import collection as words
from bot.store.campaigns import Campaign, Campaigns
from bot.store.keepsakes import Keepsake, Keepsakes, Search, searchable


@dataclass(frozen=True)
class Shelves:
    campaigns: Campaigns
    keepsakes: Keepsakes

    async def open_campaign(self, caller: Caller) -> Campaign:
        if not (campaigns := await self.campaigns.all(caller)):
            raise RefusalError(words.NOTHING_KEPT)
        return campaigns[0]

    async def campaign_by_id(self, caller: Caller, campaign_id: int) -> Campaign:
        for campaign in await self.campaigns.all(caller):
            if campaign.id == campaign_id:
                return campaign
        raise RefusalError(spanish.faults.UNKNOWN_BUTTON)

    async def campaign_by_name(self, caller: Caller, name: str) -> Campaign:
        if not (campaign := named(await self.campaigns.all(caller), name)):
            raise RefusalError(words.NO_SUCH_CAMPAIGN.format(name=name))
        return campaign

    async def campaigns_like(self, caller: Caller, typed: str) -> list[str]:
        """The names that hold what has been typed so far."""
        part = " ".join(searchable(typed))
        names = (campaign.name for campaign in await self.campaigns.all(caller))
        return [name for name in names if part in " ".join(searchable(name))]

    async def keepsake_by_id(self, caller: Caller, keepsake_id: int) -> Keepsake:
        if not (keepsake := await self.keepsakes.find(caller, keepsake_id)):
            raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
        return keepsake

    async def keepsake_by_number(self, caller: Caller, number: int) -> Keepsake:
        if not (keepsake := await self.keepsakes.numbered(caller, number)):
            raise RefusalError(words.NO_SUCH_NUMBER.format(number=number))
        return keepsake

    async def page(
        self, caller: Caller, campaign: Campaign, number: int = 0, notice: str = ""
    ) -> Reply:
        """The last page, if the campaign no longer has so many."""
        ids = await self.keepsakes.search(caller, Search(), campaign)
        number = min(number, pages.last_page(len(ids)))
        shown = await self.keepsakes.fetch(
            caller, ids[number * pages.PAGE_SIZE :][: pages.PAGE_SIZE]
        )
        return replace(pages.page(campaign, shown, number, len(ids)), text=notice)


def named(campaigns: list[Campaign], name: str) -> Campaign | None:
    """Whatever the case and accents, and with or without a leading "campaña"."""
    return next((each for each in campaigns if _essence(each.name) == _essence(name)), None)


def require_identity(caller: Caller) -> None:
    if caller.is_anonymous:
        raise RefusalError(spanish.faults.ANONYMOUS)


def _essence(name: str) -> list[str]:
    return searchable(after_campaign(name) or name)
