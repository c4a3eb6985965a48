"""How the texts of one request are laid out, as cards and buttons."""

from collections.abc import Sequence

from bot import spanish
from bot.messages import Action, Button, Card, Live, Reply
from bot.store.ledger import Entry, Request
from bot.store.rows import CHATTER, Status
from model.orders import JOKE, Text, Tone

VIEW = "request"
BUTTONS_PER_ROW = 5
TONE_COLOURS = {
    Tone.RUSTIC: 0xB5793B,
    Tone.ELEGANT: 0xE0C068,
    Tone.MAGICAL: 0x8E6BE8,
    Tone.SINISTER: 0xB3323F,
    Tone.COMIC: 0x4CB877,
}
GREY = 0x80848E
EMOJI = {kind.name: kind.emoji for kind in spanish.orders.KINDS}

Rows = tuple[tuple[Button, ...], ...]

_STAND_INS = {
    Status.HIDDEN: spanish.orders.HIDDEN,
    Status.REMOVED: spanish.orders.REMOVED,
    Status.ERASED: spanish.orders.ERASED,
}


def draw(request: Request) -> Reply:
    served, asked = len(request.entries), request.order.count
    cards = [_card(entry, f"{entry.position}. " if served > 1 else "") for entry in request.entries]
    notice = spanish.orders.FEWER.format(served=served, asked=asked) if served < asked else ""
    return serve(request, VIEW, cards, _buttons(request), notice)


def serve(
    request: Request, view: str, cards: Sequence[Card], buttons: Rows, notice: str = ""
) -> Reply:
    """A reply that is kept up to date, and is as secret as its request."""
    return Reply(
        text=f"{spanish.orders.SECRET} {notice}".strip() if request.is_secret else notice,
        cards=tuple(cards),
        buttons=buttons if request.shown else (),
        private=request.is_secret,
        live=live(view, request),
    )


def live(view: str, request: Request) -> Live:
    return Live(view, request.id, tuple(entry.id for entry in request.entries))


def text_card(text: Text, numeral: str = "") -> Card:
    if text.kind == CHATTER:
        return Card(f"{spanish.innkeeper.EMOJI} {text.name}", text.text, spanish.innkeeper.NOTE)
    note = spanish.orders.CARD_NOTE.format(kind=text.kind.capitalize(), tone=text.tone)
    title = f"{EMOJI[text.kind]} {numeral}{text.name}"
    return Card(
        title, text.text, spanish.jokes.NOTE if text.kind == JOKE else note, TONE_COLOURS[text.tone]
    )


def stand_in(status: Status, numeral: str) -> Card:
    title, body = _STAND_INS[status]
    return Card(title.replace(" ", f" {numeral}", 1), body, colour=GREY)


def numbered(actions: Sequence[Action], request: Request) -> Rows:
    """For every five texts on show, a row of each action."""
    by_action = [
        in_rows([_numbered(action, entry) for entry in request.shown]) for action in actions
    ]
    return tuple(row for rows in zip(*by_action, strict=True) for row in rows)


def in_rows(buttons: Sequence[Button]) -> Rows:
    starts = range(0, len(buttons), BUTTONS_PER_ROW)
    return tuple(tuple(buttons[at : at + BUTTONS_PER_ROW]) for at in starts)


def _numbered(action: Action, entry: Entry) -> Button:
    """A menu's tavern is at position 0, and goes by its name."""
    return Button(
        action, entry.id, entry.position, "" if entry.position else spanish.menu.PLACE_LABEL
    )


def _card(entry: Entry, numeral: str) -> Card:
    if entry.status is Status.SHOWN:
        return text_card(entry.text, numeral)
    return stand_in(entry.status, numeral)


def _buttons(request: Request) -> Rows:
    """A secret has 👀 in place of 🚩, since a report would show it to the moderators."""
    orders, keep, report = spanish.orders, spanish.collection.KEEP, spanish.review.REPORT
    votes = orders.LIKE, orders.DISLIKE
    again = Button(orders.AGAIN_IN_SECRET if request.is_secret else orders.AGAIN, request.id)
    reveal = Button(orders.REVEAL, request.id)
    if len(request.entries) == 1:
        like, dislike, star, flag = (
            Button(a, request.entries[0].id) for a in (*votes, keep, report)
        )
        if request.order.kind == CHATTER:
            return ((like, dislike, flag),)
        return ((like, dislike, again, star, reveal if request.is_secret else flag),)
    if len(request.entries) <= BUTTONS_PER_ROW:
        if request.is_secret:
            return (*numbered([*votes, keep], request), (again, reveal))
        return (*numbered([*votes, keep, report], request), (again,))
    # The votes take four of Discord's five rows, so ⭐ and 🚩 ask which text is meant.
    star = Button(spanish.collection.PICK_TO_KEEP, request.id)
    flag = Button(spanish.review.PICK_TO_REPORT, request.id)
    return (*numbered(votes, request), (again, star, reveal if request.is_secret else flag))
