"""Completing a theme as it is typed."""

from itertools import islice

from bot import spanish
from bot.commands.definition import MAX_SUGGESTIONS, Feature
from bot.commands.options import THEME
from bot.lexicon import read_lexicon
from bot.messages import Caller
from bot.serving import Kitchen
from bot.store.houses import Houses
from model.orders import MAX_THEME_LENGTH, MAX_THEMES


def completing_themes(kitchen: Kitchen, houses: Houses) -> Feature:
    async def suggest(caller: Caller, typed: str) -> list[str]:
        # Each offer is screened on the event loop, and a field takes thousands of characters.
        if len(typed) > MAX_THEMES * MAX_THEME_LENGTH:
            return []
        *earlier, last = typed.lstrip().split(" ")
        lexicon = await read_lexicon(kitchen.bundle)
        words = lexicon.starting_with(last) if last else spanish.options.FAVOURITE_THEMES
        themes = ([*earlier, word] for word in islice(words, MAX_SUGGESTIONS))
        rules = houses.of(caller.community).rules
        return [" ".join(each) for each in themes if not kitchen.screen.theme(each, rules).flagged]

    return Feature(suggestions={THEME: suggest})
