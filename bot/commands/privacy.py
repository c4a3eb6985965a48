"""/privacidad and /olvidar, the choice about training, and the expiry of what players typed."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, NoReturn

from bot.commands.definition import Command, Feature, discreetly
from bot.courier import Courier
from bot.errors import RefusalError, one_line
from bot.messages import Answer, Arguments, Button, Caller, Card, File, Reply
from bot.settings import Settings
from bot.spanish import faults, privacy
from bot.store.consent import Consent
from bot.store.houses import Houses
from bot.store.personal import PersonalData
from bot.throttle import Throttle

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3600
# A copy can be large.
MAX_COPIES = 5
COPIES_WITHIN_SECONDS = 600

# These buttons act for whoever presses them, so a whole group can share one message.
OFFER = Reply(
    cards=(Card(privacy.OFFER_TITLE, privacy.OFFER),),
    buttons=((Button(privacy.OPT_IN), Button(privacy.OPT_OUT)),),
)
# On Telegram one stray tap on a command's name sends it.
_CONFIRMATION = Reply(
    cards=(Card(privacy.FORGET_TITLE, privacy.FORGET_WARNING),),
    buttons=((Button(privacy.FORGET),),),
)


@dataclass(frozen=True)
class Privacy:
    data: PersonalData
    consent: Consent
    houses: Houses
    courier: Courier
    settings: Settings
    copies: Throttle

    def feature(self) -> Feature:
        commands = [
            Command(
                privacy.COMMAND, privacy.SUMMARY, discreetly(self._explain), (), privacy.ALIASES
            ),
            Command(
                privacy.FORGET_COMMAND,
                privacy.FORGET_SUMMARY,
                lambda *_: Answer.aside(_CONFIRMATION),
            ),
        ]
        buttons = {
            privacy.OPT_IN: discreetly(partial(self._choose, True)),
            privacy.OPT_OUT: discreetly(partial(self._choose, False)),
            privacy.FORGET: discreetly(self._forget),
        }
        return Feature(commands, buttons, chores=[self._sweep])

    async def _sweep(self) -> NoReturn:
        retention = timedelta(days=self.settings.taberna_retention_days)
        while True:
            try:
                await self.data.expire(retention.total_seconds())
            except sqlite3.Error as error:
                log.error("Could not delete expired requests: %s", one_line(error))
            await asyncio.sleep(SWEEP_SECONDS)

    async def _explain(self, caller: Caller, _: Arguments) -> Reply:
        if not self.copies.admit({caller.own_chat: MAX_COPIES}):
            raise RefusalError(faults.TOO_OFTEN)
        trains, stored = await self.consent.is_given(caller), await self.data.copy(caller)
        cards = [
            Card(privacy.TITLE, privacy.STORED.format(days=self.settings.taberna_retention_days)),
            Card(privacy.TRAINING_TITLE, privacy.TRAINS if trains else privacy.DOES_NOT_TRAIN),
        ]
        if url := self.settings.taberna_privacy_url:
            cards.append(Card(privacy.POLICY, privacy.POLICY_BODY, link=str(url)))
        has_data = any(stored.values())
        return Reply(
            text="" if has_data else privacy.NOTHING_STORED,
            cards=tuple(cards),
            buttons=((Button(privacy.OPT_OUT if trains else privacy.OPT_IN),),),
            file=_copy(stored, trains) if has_data else None,
            private=True,
        )

    async def _choose(self, trains: bool, caller: Caller, _: int) -> Reply:
        await self.consent.choose(caller, trains)
        return Reply(privacy.OPTED_IN if trains else privacy.OPTED_OUT)

    async def _forget(self, caller: Caller, _: int) -> Reply:
        await self.houses.forget(caller.own_chat)
        await self.data.erase(caller)
        self.courier.wake()
        return Reply(privacy.FORGOTTEN)


def _copy(stored: Mapping[str, Sequence[Sequence[Any]]], trains: bool) -> File:
    content: dict[str, object] = {privacy.COPY_TRAINS: trains}
    for table, (section, fields) in privacy.COPY_SECTIONS.items():
        content[section] = [
            {
                privacy.COPY_DATE: datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds"),
                **dict(zip(fields, values, strict=True)),
            }
            for time, *values in stored[table]
        ]
    return File(privacy.COPY_NAME, json.dumps(content, ensure_ascii=False, indent=1).encode())
