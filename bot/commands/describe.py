"""/bebida and its sister commands, with the button that asks for another."""

from collections.abc import Collection
from functools import partial

from bot import spanish
from bot.commands.definition import Command
from bot.commands.options import OPTIONS, read_order
from bot.errors import RefusalError
from bot.messages import Answer, Arguments, Button, Caller, Card, Reply
from bot.serving import Kitchen
from bot.store.ledger import Ledger, Receipt
from model.orders import Order, Text, Tone

TONE_COLOURS = {
    Tone.RUSTIC: 0xB5793B,
    Tone.ELEGANT: 0xE0C068,
    Tone.MAGICAL: 0x8E6BE8,
    Tone.SINISTER: 0xB3323F,
    Tone.COMIC: 0x4CB877,
}
# The votes of two texts, which leaves room in the last row for 🔁.
VOTE_BUTTONS_PER_ROW = 4


class Describer:
    def __init__(self, kitchen: Kitchen, ledger: Ledger) -> None:
        """Of the kinds that the bot knows, offer those that the model knows too."""
        self._kinds = {
            kind.name: kind for kind in spanish.orders.KINDS if kind.name in kitchen.kinds
        }
        self._kitchen = kitchen
        self._ledger = ledger
        self.commands = [
            Command(kind.name, kind.summary, partial(self._describe, kind), OPTIONS)
            for kind in self._kinds.values()
        ]

    def again(self, caller: Caller, request_id: int) -> Answer:
        async def make() -> Reply:
            order = await self._ledger.find_order(caller, request_id)
            if order is None or order.kind not in self._kinds:
                raise RefusalError(spanish.faults.UNKNOWN_BUTTON)
            return await self._serve(caller, order)

        return Answer(make)

    def _describe(self, kind: spanish.orders.Kind, caller: Caller, arguments: Arguments) -> Answer:
        return Answer(partial(self._serve, caller, read_order(kind, arguments)))

    async def _serve(self, caller: Caller, order: Order) -> Reply:
        texts = (await self._kitchen.write(order, (caller.platform, caller.player))).texts
        if not texts:
            raise RefusalError(spanish.orders.NOTHING)
        receipt = await self._ledger.record(caller, order, texts)
        numbers = [None] if len(texts) == 1 else list(range(1, len(texts) + 1))
        shortfall = spanish.orders.FEWER.format(served=len(texts), asked=order.count)
        return Reply(
            text=shortfall if len(texts) < order.count else "",
            cards=tuple(map(partial(_card, self._kinds[order.kind]), texts, numbers)),
            buttons=_buttons(receipt, numbers),
        )


def _card(kind: spanish.orders.Kind, text: Text, number: int | None) -> Card:
    name = f"{number}. {text.name}" if number else text.name
    note = spanish.orders.CARD_NOTE.format(kind=kind.name.capitalize(), tone=text.tone)
    return Card(f"{kind.emoji} {name}", text.text, note, TONE_COLOURS[text.tone])


def _buttons(receipt: Receipt, numbers: Collection[int | None]) -> tuple[tuple[Button, ...], ...]:
    votes = tuple(
        Button(action, text_id, number)
        for text_id, number in zip(receipt.text_ids, numbers, strict=True)
        for action in (spanish.orders.LIKE, spanish.orders.DISLIKE)
    )
    *rows, last = (
        votes[start : start + VOTE_BUTTONS_PER_ROW]
        for start in range(0, len(votes), VOTE_BUTTONS_PER_ROW)
    )
    return (*rows, (*last, Button(spanish.orders.AGAIN, receipt.request_id)))
