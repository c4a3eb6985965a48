"""Everything that players and moderators read, and the words that they may type, by topic."""

from bot.spanish import (
    best,
    collection,
    console,
    exports,
    faults,
    help,
    inline,
    menu,
    options,
    orders,
    privacy,
    recap,
    review,
    screening,
    series,
    settings,
)

__all__ = [
    "best",
    "collection",
    "console",
    "exports",
    "faults",
    "help",
    "inline",
    "menu",
    "options",
    "orders",
    "privacy",
    "recap",
    "review",
    "screening",
    "series",
    "settings",
]
