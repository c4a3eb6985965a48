"""/menu, and the buttons that change one of its lines."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from bot import spanish
from bot.commands import menu_cards
from bot.commands.definition import Command, Feature, discreetly
from bot.commands.options import LEVEL, SECRET, THEME, TONE, read_options
from bot.commands.quotas import Quotas
from bot.commands.rights import Rights
from bot.commands.waiter import Waiter, seated_at
from bot.errors import RefusalError
from bot.lexicon import read_lexicon
from bot.menu.composing import KINDS, Brief, Composer
from bot.menu.lines import COURSES, PLACE
from bot.menu.prices import draw_price
from bot.messages import Answer, Arguments, Caller, Community, Reply
from bot.serving import Kitchen
from bot.store.ledger import Ledger, Priced
from bot.store.rows import Status
from model.orders import Avoid, Order, Text

OPTIONS = (THEME, TONE, LEVEL, SECRET)


@dataclass(frozen=True)
class Chef:
    kitchen: Kitchen
    waiter: Waiter
    ledger: Ledger
    quotas: Quotas
    rights: Rights
    rng: Random

    def feature(self) -> Feature:
        """The command is offered only if the model knows all that a menu needs."""
        words = spanish.menu
        command = Command(words.COMMAND, words.SUMMARY, self._order, OPTIONS, words.ALIASES)
        reroll = discreetly(self._reroll, in_place=True)
        return Feature(
            [command] if set(KINDS.values()) <= set(self.kitchen.kinds) else [],
            {words.REROLL: reroll, words.REROLL_PLACE: reroll},
            {menu_cards.VIEW: self._redraw},
        )

    def _order(self, caller: Caller, arguments: Arguments) -> Answer:
        given = read_options(arguments, OPTIONS, ignored=(spanish.menu.COMMAND,))
        brief = Brief.settle(given.level(), given.tone(), given.themes(), self.rng)
        is_secret = given.is_secret()
        self.quotas.spend(caller)
        order = Order(kind=spanish.menu.COMMAND, themes=brief.themes, tone=brief.tone)
        serve = partial(self._serve, caller, self.waiter.vet(caller, order), brief, is_secret)
        return Answer(serve, discreet=is_secret)

    async def _serve(self, caller: Caller, order: Order, brief: Brief, is_secret: bool) -> Reply:
        lines = await self._compose(caller, order, brief, range(len(COURSES)), Avoid())
        if PLACE not in lines or len(lines) < len(COURSES) - 1:
            raise RefusalError(spanish.orders.NOTHING)
        request = await self.ledger.record(
            caller, order, lines, is_secret=is_secret, level=brief.level
        )
        return menu_cards.draw(request)

    async def _reroll(self, caller: Caller, text_id: int) -> Reply:
        request = await self.ledger.find_by_text(caller, text_id)
        if not (request and request.level and request.order.tone):
            raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
        old = next((entry for entry in request.entries if entry.id == text_id), None)
        if old is None:  # it has been changed already, perhaps on another copy of the message
            return replace(menu_cards.draw(request), live=None)
        if old.status is Status.ERASED:
            raise RefusalError(spanish.orders.WITHDRAWN)
        if not (
            await self.ledger.is_asker(caller, request)
            or await self.rights.moderates(caller, request.community)
        ):
            raise RefusalError(spanish.menu.NOT_YOURS)
        seat = seated_at(request, caller)
        self.quotas.spend(seat)
        order = self.waiter.vet(seat, request.order)
        brief = Brief(request.level, request.order.tone, order.themes)
        others = [entry.text for entry in request.entries if entry is not old]
        taken = Avoid(
            names=frozenset(text.name for text in others),
            ideas=frozenset(text.idea for text in (*others, old.text)) - {""},
            bases=frozenset(text.base for text in others) - {""},
        )
        if not (lines := await self._compose(seat, order, brief, [old.position], taken)):
            raise RefusalError(spanish.orders.NOTHING)
        await self.ledger.replace(request, old, lines[old.position])
        # Read again, since another line may have changed meanwhile.
        reply = await self._redraw(request.community, request.id)
        return replace(reply, live=None) if reply else Reply(spanish.faults.UNKNOWN_BUTTON)

    async def _compose(
        self, caller: Caller, vetted: Order, brief: Brief, positions: Collection[int], taken: Avoid
    ) -> dict[int, Priced]:
        async def write(order: Order) -> list[Text]:
            order = order.model_copy(update={"house": vetted.house})
            return (await self.waiter.fetch(caller, order, had[order.kind])).texts

        had = await self.waiter.recall(caller, {KINDS[COURSES[at]] for at in positions})
        lexicon = await read_lexicon(self.kitchen.bundle)
        texts = await Composer(brief, lexicon.split, write, self.rng).compose(positions, taken)
        return {
            at: (text, draw_price(text.family, COURSES[at], brief.level, self.rng))
            for at, text in texts.items()
        }

    async def _redraw(self, _: Community, request_id: int) -> Reply | None:
        request = await self.ledger.look_up(request_id)
        return menu_cards.draw(request) if request else None
