"""The button ⭐."""

from collections.abc import Sequence

from bot import spanish
from bot.commands import tray
from bot.commands.definition import Feature, discreetly
from bot.commands.quotas import Quotas
from bot.errors import RefusalError
from bot.messages import Caller, Card, Reply
from bot.spanish import collection as words
from bot.store.keepsakes import MAX_KEEPSAKES, Keepsakes
from bot.store.ledger import Entry, Ledger, Request
from bot.store.rows import CHATTER


def keeping(ledger: Ledger, keepsakes: Keepsakes, quotas: Quotas) -> Feature:
    async def keep_text(caller: Caller, text_id: int) -> Reply:
        request = _on_show(await ledger.find_by_text(caller, text_id))
        if not (entries := [entry for entry in request.shown if entry.id == text_id]):
            raise RefusalError(spanish.orders.WITHDRAWN)
        return await keep(caller, request, entries)

    async def keep_menu(caller: Caller, request_id: int) -> Reply:
        request = _on_show(await ledger.find(caller, request_id))
        if not request.level:
            raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
        return await keep(caller, request, request.entries)

    async def ask_which(caller: Caller, request_id: int) -> Reply:
        quotas.spend_own(caller)
        request = _on_show(await ledger.find(caller, request_id))
        return Reply(cards=(Card(*words.WHICH),), buttons=tray.numbered([words.KEEP], request))

    async def keep(caller: Caller, request: Request, entries: Sequence[Entry]) -> Reply:
        if not (receipt := await keepsakes.keep(caller, request, entries)):
            raise RefusalError(words.FULL.format(most=MAX_KEEPSAKES))
        notice = words.KEPT if receipt.is_new else words.ALREADY_KEPT
        return Reply(notice.format(campaign=receipt.campaign.name, number=receipt.number))

    handlers = {words.KEEP: keep_text, words.KEEP_MENU: keep_menu, words.PICK_TO_KEEP: ask_which}
    return Feature(buttons={action: discreetly(work) for action, work in handlers.items()})


def _on_show(request: Request | None) -> Request:
    if request is None or request.order.kind == CHATTER:
        raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
    if not request.shown:
        raise RefusalError(spanish.orders.WITHDRAWN)
    return request
