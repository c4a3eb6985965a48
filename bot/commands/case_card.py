"""A case as moderators see it."""

from collections.abc import Iterator

from bot.commands.tray import text_card
from bot.messages import Button, Card, Reply
from bot.spanish import options, orders, review
from bot.store.cases import Case, Decision
from bot.store.rows import Status
from model.orders import Creativity, Order

ERASED = Reply(cards=(Card(*orders.ERASED),))


def draw(case: Case) -> Reply:
    """The details have a card of their own, so that cutting a long text never costs them."""
    details = Card(review.CASE.format(number=case.text_id), "\n".join(_lines(case)), link=case.link)
    following = Button(review.NEXT, case.text_id)
    if ruling := case.ruling:
        row = Button(review.UNDO, ruling.id), Button(review.EARLIER, ruling.id), following
    else:
        row = Button(review.APPROVE, case.text_id), Button(review.REMOVE, case.text_id), following
    return Reply(cards=(text_card(case.text), details), buttons=(row,))


def _lines(case: Case) -> Iterator[str]:
    yield review.ASKED.format(order=_as_typed(case.order))
    if case.was_held_back:
        yield review.WHY_HELD_BACK
    else:
        yield review.WHY_REPORTED.format(count=case.reports)
    if case.matched:
        yield review.MATCHED.format(words=", ".join(case.matched))
    yield review.MODEL.format(model=case.text.model)
    if ruling := case.ruling:
        state = review.APPROVED_BY if ruling.decision is Decision.APPROVED else review.REMOVED_BY
        moderator = ruling.moderator or review.FORGOTTEN_MODERATOR
        yield state.format(moderator=moderator, when=review.moment(ruling.decided_at))
    else:
        yield review.OPEN_AND_HIDDEN if case.status is Status.HIDDEN else review.OPEN
    if case.is_stuck:
        yield review.STUCK


def _as_typed(order: Order) -> str:
    values = {
        options.THEME: " ".join(order.themes),
        options.TONE: order.tone,
        options.COUNT: order.count > 1 and order.count,
        options.CREATIVITY: order.creativity is not Creativity.NORMAL and order.creativity,
        options.PREFIX: order.prefix,
    }
    given = (f"{name}:{value}" for name, value in values.items() if value)
    return " ".join([order.kind, *given])
