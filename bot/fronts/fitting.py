"""Shortening a reply until a platform will take it."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from bot.messages import Reply

# No platform takes a longer string.
_LONGEST = 4096


def fit(reply: Reply, fits: Callable[[Reply], bool]) -> Reply:
    """Cut the longest strings, and no more than it takes. Every card and button stays."""
    if fits(reply):
        return reply
    lengths = range(_LONGEST, 0, -1)
    index = bisect_left(lengths, True, key=lambda length: fits(_clip_all(reply, length)))
    return _clip_all(reply, lengths[index])


def _clip_all(reply: Reply, length: int) -> Reply:
    def clip(text: str) -> str:
        return text if len(text) <= length else text[: length - 1] + "…"

    cards = (replace(card, title=clip(card.title), body=clip(card.body)) for card in reply.cards)
    return replace(reply, text=clip(reply.text), cards=tuple(cards))
