"""Screening what players type. An error in screening propagates, so nothing goes out unjudged."""

import re

from bot import spanish
from bot.errors import RefusalError
from model.orders import HouseRules, Order, Text, Tone
from model.screening import Screen, Verdict

# From the first mark to the last, since the player's words may hold such marks too.
_ECHO = re.compile("«.*»", re.DOTALL)


def find_fault(screen: Screen, order: Order) -> Verdict:
    """Judge the words of an order, under its own house rules."""
    if order.themes and (verdict := screen.theme(order.themes, order.house)).flagged:
        return verdict
    return screen.text(order.prefix, order.house) if order.prefix else Verdict()


def vet(screen: Screen, order: Order, house: HouseRules) -> Order:
    """The order under a community's rules. Raises RefusalError if it breaks them."""
    if house.family and order.tone is Tone.SINISTER:
        raise RefusalError(spanish.screening.NO_SINISTER)
    order = order.model_copy(update={"house": house})
    if reason := find_fault(screen, order).reason:
        raise RefusalError(spanish.screening.REFUSALS[reason])
    return order


def vet_text(screen: Screen, typed: str, house: HouseRules) -> None:
    """Raises RefusalError unless the bot may repeat it."""
    if reason := screen.text(typed, house).reason:
        raise RefusalError(spanish.screening.REFUSALS[reason])


def is_fit(screen: Screen, text: Text, house: HouseRules) -> bool:
    """Whether a text could be served under rules that may have changed since it was."""
    if house.family and text.tone is Tone.SINISTER:
        return False
    return not screen.text(f"{text.name}. {text.text}", house).flagged


def without_bad_echo(screen: Screen, message: str, house: HouseRules) -> str:
    """A refusal repeats a player's words only between « and ». Let it, if they pass."""
    echo = _ECHO.search(message)
    if echo and screen.text(echo[0], house).flagged:
        return spanish.screening.UNREPEATABLE
    return message
