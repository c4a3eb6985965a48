"""Everything that players and moderators read, and the words that they may type, by topic."""

from bot.spanish import (
    console,
    faults,
    help,
    options,
    orders,
    privacy,
    review,
    screening,
    series,
    settings,
)

__all__ = [
    "console",
    "faults",
    "help",
    "options",
    "orders",
    "privacy",
    "review",
    "screening",
    "series",
    "settings",
]
