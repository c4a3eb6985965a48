"""How the texts of one request are laid out, as cards and buttons."""

from collections.abc import Sequence

from bot import spanish
from bot.messages import Action, Button, Card, Live, Reply
from bot.store.ledger import Entry, Request
from bot.store.rows import Status
from model.orders import Text, Tone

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

Rows = tuple[tuple[Button, ...], ...]

_EMOJI = {kind.name: kind.emoji for kind in spanish.orders.KINDS}
_STAND_INS = {
    Status.HIDDEN: spanish.orders.HIDDEN,
    Status.REMOVED: spanish.orders.REMOVED,
    Status.ERASED: spanish.orders.ERASED,
}


def draw(request: Request) -> Reply:
    served, asked = len(request.entries), request.order.count
    return Reply(
        text=spanish.orders.FEWER.format(served=served, asked=asked) if served < asked else "",
        cards=tuple(
            _card(entry, f"{number}. " if served > 1 else "")
            for number, entry in enumerate(request.entries, start=1)
        ),
        buttons=_buttons(request),
        live=Live(VIEW, request.id, tuple(entry.id for entry in request.entries)),
    )


def text_card(text: Text, numeral: str = "") -> Card:
    note = spanish.orders.CARD_NOTE.format(kind=text.kind.capitalize(), tone=text.tone)
    title = f"{_EMOJI[text.kind]} {numeral}{text.name}"
    return Card(title, text.text, note, TONE_COLOURS[text.tone])


def numbered(actions: Sequence[Action], request: Request) -> Rows:
    """For every five texts on show, a row of each action."""
    shown = _shown(request)
    return tuple(
        tuple(
            Button(action, entry.id, number) for number, entry in shown[at : at + BUTTONS_PER_ROW]
        )
        for at in range(0, len(shown), BUTTONS_PER_ROW)
        for action in actions
    )


def _shown(request: Request) -> list[tuple[int, Entry]]:
    entries = enumerate(request.entries, start=1)
    return [(number, entry) for number, entry in entries if entry.status is Status.SHOWN]


def _card(entry: Entry, numeral: str) -> Card:
    if entry.status is Status.SHOWN:
        return text_card(entry.text, numeral)
    title, body = _STAND_INS[entry.status]
    return Card(title.replace(" ", f" {numeral}", 1), body, colour=GREY)


def _buttons(request: Request) -> Rows:
    votes = spanish.orders.LIKE, spanish.orders.DISLIKE
    again, report = Button(spanish.orders.AGAIN, request.id), spanish.review.REPORT
    if not _shown(request):
        return ()
    if len(request.entries) == 1:
        text_id = request.entries[0].id
        return ((*(Button(vote, text_id) for vote in votes), again, Button(report, text_id)),)
    if len(request.entries) <= BUTTONS_PER_ROW:
        return (*numbered([*votes, report], request), (again,))
    # The votes take four of Discord's five rows, so one 🚩 asks which text is meant.
    return (*numbered(votes, request), (again, Button(spanish.review.PICK_TO_REPORT, request.id)))
