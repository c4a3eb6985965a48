"""/bebida and its sister commands, with the button that asks for another."""

from dataclasses import dataclass
from functools import partial

from bot import spanish
from bot.commands import tray
from bot.commands.definition import Command, Feature
from bot.commands.options import OPTIONS, read_order
from bot.commands.quotas import Quotas
from bot.commands.screening import vet
from bot.courier import Courier
from bot.errors import RefusalError
from bot.messages import Answer, Arguments, Caller, Community, Reply
from bot.serving import Kitchen
from bot.store.docket import Docket
from bot.store.houses import Houses
from bot.store.ledger import Ledger
from model.orders import Order


@dataclass(frozen=True)
class Describer:
    kitchen: Kitchen
    ledger: Ledger
    docket: Docket
    houses: Houses
    quotas: Quotas
    courier: Courier

    def feature(self) -> Feature:
        """Of the kinds that the bot knows, offer those that the model knows too."""
        commands = [
            Command(kind.name, kind.summary, partial(self._describe, kind), OPTIONS)
            for kind in spanish.orders.KINDS
            if kind.name in self.kitchen.kinds
        ]
        return Feature(commands, {spanish.orders.AGAIN: self._again}, {tray.VIEW: self._redraw})

    def _describe(self, kind: spanish.orders.Kind, caller: Caller, arguments: Arguments) -> Answer:
        order = read_order(kind, arguments)
        self.quotas.spend(caller)  # before screening, which is not there to be probed for free
        return Answer(partial(self._serve, caller, self._vet(caller, order)))

    def _again(self, caller: Caller, request_id: int) -> Answer:
        async def make() -> Reply:
            request = await self.ledger.find(caller.community, request_id)
            if request is None or request.order.kind not in self.kitchen.kinds:
                raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
            return await self._serve(caller, self._vet(caller, request.order), request_id)

        self.quotas.spend(caller)
        return Answer(make)

    def _vet(self, caller: Caller, order: Order) -> Order:
        return vet(self.kitchen.screen, order, self.houses.of(caller.community).rules)

    async def _serve(self, caller: Caller, order: Order, repeats: int | None = None) -> Reply:
        delivery = await self.kitchen.write(order, (caller.platform, caller.player))
        if not delivery.texts and not delivery.held_back:
            raise RefusalError(spanish.orders.NOTHING)
        request = await self.ledger.record(caller, order, delivery.texts, repeats)
        for held in delivery.held_back:
            house = self.houses.of(caller.community)
            await self.docket.hold(caller.community, request.id, held, house)
            self.courier.wake()
        return tray.draw(request) if delivery.texts else Reply(spanish.orders.NOTHING)

    async def _redraw(self, community: Community, request_id: int) -> Reply | None:
        request = await self.ledger.find(community, request_id)
        return tray.draw(request) if request else None
