"""The button 🚩."""

from collections.abc import Callable

from bot import spanish
from bot.commands import tray
from bot.commands.definition import Feature, discreetly
from bot.commands.quotas import Quotas
from bot.courier import Courier
from bot.errors import RefusalError
from bot.messages import Caller, Card, Platform, Reply
from bot.store.docket import Docket, Filing
from bot.store.houses import Houses
from bot.store.ledger import Ledger
from bot.throttle import Throttle

MAX_REPORTS = 5
WITHIN_SECONDS = 600

_RECEIPTS = {
    Filing.NOTED: spanish.review.REPORTED,
    Filing.HIDDEN: spanish.review.REPORTED_AND_HIDDEN,
    Filing.APPROVED: spanish.review.ALREADY_APPROVED,
    Filing.WITHDRAWN: spanish.orders.WITHDRAWN,
    None: spanish.faults.UNKNOWN_BUTTON,
}


def reporting(
    ledger: Ledger,
    docket: Docket,
    houses: Houses,
    quotas: Quotas,
    courier: Courier,
    clock: Callable[[], float],
) -> Feature:
    reporters = Throttle(WITHIN_SECONDS, clock)

    async def report(caller: Caller, text_id: int) -> Reply:
        is_limited = caller.platform is not Platform.CONSOLE
        if is_limited and not reporters.admit({caller.own_chat: MAX_REPORTS}):
            raise RefusalError(spanish.review.TOO_MANY_REPORTS)
        filing = await docket.report(caller, text_id, houses.of(caller.community))
        courier.wake()
        return Reply(_RECEIPTS[filing])

    async def ask_which(caller: Caller, request_id: int) -> Reply:
        quotas.spend_own(caller)
        if not (request := await ledger.find(caller, request_id)) or request.is_secret:
            raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
        if not (buttons := tray.numbered([spanish.review.REPORT], request)):
            raise RefusalError(spanish.orders.WITHDRAWN)
        return Reply(cards=(Card(*spanish.review.WHICH),), buttons=buttons)

    return Feature(
        buttons={
            spanish.review.REPORT: discreetly(report),
            spanish.review.PICK_TO_REPORT: discreetly(ask_which),
        }
    )
