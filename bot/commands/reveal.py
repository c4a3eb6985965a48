"""The button that shows a secret to the table where it was asked."""

from collections.abc import Mapping
from dataclasses import replace

from bot import spanish
from bot.commands import menu_cards, tray
from bot.commands.definition import Feature
from bot.commands.quotas import Quotas
from bot.commands.waiter import Waiter, seated_at
from bot.errors import RefusalError
from bot.hosts import Host
from bot.messages import Answer, Caller, Platform, Reply
from bot.store.ledger import Ledger


def revealing(
    ledger: Ledger, waiter: Waiter, quotas: Quotas, hosts: Mapping[Platform, Host]
) -> Feature:
    def reveal(caller: Caller, request_id: int) -> Answer:
        """It may be pressed again, since the first post may have failed."""

        async def make() -> Reply:
            request = await ledger.find(caller, request_id)
            if request is None or not await ledger.is_asker(caller, request):
                raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
            seat = seated_at(request, caller)
            if seat.community != caller.community:
                if not await hosts[caller.platform].may_speak(caller.player, seat.community.id):
                    raise RefusalError(spanish.orders.NO_LONGER_THERE)
                quotas.spend(seat)
            if not all(waiter.may_serve(seat, entry.text) for entry in request.shown):
                raise RefusalError(spanish.orders.NO_LONGER_ALLOWED)
            await ledger.reveal(request)
            draw = menu_cards.draw if request.level else tray.draw
            reply = draw(replace(request, is_secret=False))
            return replace(reply, text=spanish.orders.REVEALED, audience=seat)

        quotas.spend(caller)
        return Answer(make)

    return Feature(buttons={spanish.orders.REVEAL: reveal})
