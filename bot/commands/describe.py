"""/bebida and its sister commands, with the button that asks for another."""

from dataclasses import dataclass
from functools import partial

from bot import spanish
from bot.commands import tray
from bot.commands.definition import Command, Feature
from bot.commands.jokes import JOKE_OPTIONS, read_joke
from bot.commands.options import OPTIONS, read_order
from bot.commands.quotas import Quotas
from bot.commands.waiter import Waiter, seated_at
from bot.courier import Courier
from bot.errors import RefusalError
from bot.messages import Answer, Arguments, Caller, Community, Reply
from bot.store.docket import Docket
from bot.store.houses import Houses
from bot.store.ledger import Ledger
from model.orders import JOKE, Order


@dataclass(frozen=True)
class Describer:
    kinds: tuple[spanish.orders.Kind, ...]
    waiter: Waiter
    ledger: Ledger
    docket: Docket
    houses: Houses
    quotas: Quotas
    courier: Courier

    def feature(self) -> Feature:
        # Two buttons, because Discord must be told who will see a reply before anything is read.
        buttons = {
            spanish.orders.AGAIN: partial(self._again, False),
            spanish.orders.AGAIN_IN_SECRET: partial(self._again, True),
        }
        return Feature(list(map(self._command, self.kinds)), buttons, {tray.VIEW: self._redraw})

    def _command(self, kind: spanish.orders.Kind) -> Command:
        options, read = (JOKE_OPTIONS, read_joke) if kind.name == JOKE else (OPTIONS, read_order)

        def handle(caller: Caller, arguments: Arguments) -> Answer:
            return self._describe(caller, *read(kind, arguments))

        return Command(kind.name, kind.summary, handle, options, (kind.plural,))

    def _describe(self, caller: Caller, order: Order, is_secret: bool) -> Answer:
        self.quotas.spend(caller)  # before screening, which is not there to be probed for free
        serve = partial(self.serve, caller, self.waiter.vet(caller, order), is_secret)
        return Answer(serve, discreet=is_secret)

    def _again(self, is_secret: bool, caller: Caller, request_id: int) -> Answer:
        async def make() -> Reply:
            request = await self.ledger.find(caller, request_id)
            if (
                request is None
                or all(kind.name != request.order.kind for kind in self.kinds)
                or (request.is_secret and not is_secret)
            ):
                raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
            seat = seated_at(request, caller) if is_secret else caller
            if seat.community != caller.community:
                self.quotas.spend(seat)
            order = self.waiter.vet(seat, request.order)
            return await self.serve(seat, order, is_secret, request_id)

        self.quotas.spend(caller)
        return Answer(make, discreet=is_secret)

    async def serve(
        self, caller: Caller, order: Order, is_secret: bool = False, repeats: int | None = None
    ) -> Reply:
        """Takes a vetted order."""
        delivery = await self.waiter.fetch(caller, order)
        # A card would tell the moderators what a secret was about.
        held_back = [] if is_secret else delivery.held_back
        if not delivery.texts and not held_back:
            raise RefusalError(spanish.orders.NOTHING)
        served = {number: (text, 0) for number, text in enumerate(delivery.texts, start=1)}
        request = await self.ledger.record(
            caller, order, served, repeats=repeats, is_secret=is_secret
        )
        for held in held_back:
            house = self.houses.of(caller.community)
            await self.docket.hold(caller.community, request.id, held, house)
            self.courier.wake()
        return tray.draw(request) if delivery.texts else Reply(spanish.orders.NOTHING)

    async def _redraw(self, _: Community, request_id: int) -> Reply | None:
        request = await self.ledger.look_up(request_id)
        return tray.draw(request) if request else None
