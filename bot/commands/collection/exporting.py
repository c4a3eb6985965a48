"""/exportar, and the buttons that send a file."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot import spanish
from bot.commands.collection import export_options, options
from bot.commands.collection.shelves import Shelves, named, require_identity
from bot.commands.collection.tables import menu_table, tables_of
from bot.commands.definition import Command, Feature, pack, unpack
from bot.commands.guessing import with_guess
from bot.commands.menu_cards import menu_of
from bot.commands.quotas import Quotas
from bot.errors import RefusalError
from bot.exports import Format, Table, export, file_name
from bot.messages import Action, Answer, Arguments, Button, Caller, Card, File, Reply
from bot.spanish import exports as words
from bot.store.campaigns import Campaign
from bot.store.keepsakes import Keepsake, Search
from bot.store.ledger import Ledger, Request

FORMATS = tuple(Format)
# In a button, in place of one campaign's id.
ALL_CAMPAIGNS = 0
KEYWORDS = (words.EVERYTHING, spanish.menu.COMMAND)


@dataclass(frozen=True)
class Parcel:
    title: str
    tables: Sequence[Table]
    action: Action
    target: int
    """With `action`, it asks for the same again."""
    secrets: int = 0
    """How many were left out."""


@dataclass(frozen=True)
class Exporter:
    shelves: Shelves
    ledger: Ledger
    quotas: Quotas

    def feature(self) -> Feature:
        command = Command(words.COMMAND, words.SUMMARY, self._ask, export_options.OPTIONS)
        actions = words.MENU_FILE, words.KEPT_FILE, words.CAMPAIGN_FILE
        buttons = {action: partial(self._press, action) for action in actions}
        return Feature([command], buttons, suggestions={export_options.SUBJECT: self._suggest})

    async def _suggest(self, caller: Caller, typed: str) -> list[str]:
        others = [each for each in KEYWORDS if each.startswith(typed.lower())]
        return [*await self.shelves.campaigns_like(caller, typed), *others]

    def _ask(self, caller: Caller, arguments: Arguments) -> Answer:
        async def make() -> Reply:
            return await _send(await self._named(caller, subject), form)

        require_identity(caller)
        form, subject = export_options.read_export(arguments)
        self.quotas.spend(caller)
        return Answer(make, discreet=True)

    def _press(self, action: Action, caller: Caller, packed: int) -> Answer:
        async def make() -> Reply:
            return await _send(await self._pressed(caller, action, target), FORMATS[form])

        target, form = unpack(packed)
        if form >= len(FORMATS):
            raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
        self.quotas.spend(caller)
        return Answer(make, discreet=True)

    async def _named(self, caller: Caller, subject: str) -> Parcel:
        campaigns = await self.shelves.campaigns.all(caller)
        if campaign := named(campaigns, subject) if subject else next(iter(campaigns), None):
            return await self._of_campaign(caller, campaign)
        if not subject:
            raise RefusalError(words.NOTHING_KEPT)
        if subject == words.EVERYTHING:
            return await self._of_campaign(caller, None)
        if options.read_search(subject) == Search(kind=spanish.menu.COMMAND):
            return _of_menu(await self.ledger.find_last_menu(caller), words.NO_MENU)
        if (number := options.lone_number(subject)) is not None:
            return _of_keepsake(await self.shelves.keepsake_by_number(caller, number))
        missing = spanish.collection.NO_SUCH_CAMPAIGN.format(name=subject)
        formats = words.FORMATS_ARE.format(formats=spanish.series.all_of(list(FORMATS)))
        raise RefusalError(with_guess(f"{missing} {formats}", subject, [*FORMATS, *KEYWORDS]))

    async def _pressed(self, caller: Caller, action: Action, target: int) -> Parcel:
        if action == words.MENU_FILE:
            return _of_menu(await self.ledger.find(caller, target), spanish.faults.UNKNOWN_BUTTON)
        if action == words.KEPT_FILE:
            return _of_keepsake(await self.shelves.keepsake_by_id(caller, target))
        if target == ALL_CAMPAIGNS:
            return await self._of_campaign(caller, None)
        return await self._of_campaign(caller, await self.shelves.campaign_by_id(caller, target))

    async def _of_campaign(self, caller: Caller, campaign: Campaign | None) -> Parcel:
        """None is all of them."""
        keepsakes = self.shelves.keepsakes
        kept = await keepsakes.fetch(caller, await keepsakes.search(caller, Search(), campaign))
        tables = tables_of([each for each in reversed(kept) if not each.is_secret])
        secrets = sum(each.is_secret for each in kept)
        source = campaign or Campaign(ALL_CAMPAIGNS, words.WHOLE_TITLE)
        return Parcel(source.name, tables, words.CAMPAIGN_FILE, source.id, secrets)


def _of_keepsake(keepsake: Keepsake) -> Parcel:
    if keepsake.is_secret:
        raise RefusalError(words.ONLY_SECRETS)
    return Parcel(keepsake.name, tables_of([keepsake]), words.KEPT_FILE, keepsake.id)


def _of_menu(request: Request | None, if_missing: str) -> Parcel:
    if not (request and request.level):
        raise RefusalError(if_missing)
    if request.is_secret:
        raise RefusalError(words.ONLY_SECRETS)
    table = menu_table(menu_of(request))
    return Parcel(table.title, [table], words.MENU_FILE, request.id)


async def _send(parcel: Parcel, form: Format) -> Reply:
    # Moderators may have left a menu with nothing to roll.
    if not (tables := [table for table in parcel.tables if table.rows]):
        raise RefusalError(words.ONLY_SECRETS if parcel.secrets else words.NOTHING_KEPT)
    content = await asyncio.to_thread(export, parcel.title, tables, form)
    buttons = tuple(
        Button(parcel.action, pack(parcel.target, at), at + 1, words.FORMATS[other][0])
        for at, other in enumerate(FORMATS)
        if other is not form
    )
    lines = [words.FORMATS[form][1]]
    if parcel.secrets:
        lines.append(words.SECRETS_LEFT_OUT.format(count=parcel.secrets))
    return Reply(
        cards=(Card(words.TITLE.format(title=parcel.title), "\n".join(lines)),),
        buttons=(buttons,),
        file=File(file_name(parcel.title, form), content),
        private=True,
    )
