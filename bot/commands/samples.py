"""Ready texts for Telegram's inline mode, which cannot wait for the model."""

from itertools import chain, zip_longest

from bot import spanish
from bot.commands import tray
from bot.commands.words import find_kind, find_tone, theme_words
from bot.messages import Card
from bot.serving import Kitchen
from model.orders import HouseRules, Text
from model.words import fold

MAX_SAMPLES = 20
# Each has to be screened, on the event loop.
MAX_LOOKED_AT = 40


def sample(kitchen: Kitchen, house: HouseRules, query: str) -> list[Card]:
    """Of the kinds and tones that the query names, those that hold its other words."""
    words = theme_words(query)
    offered = [kind.name for kind in spanish.orders.KINDS if kind.name in kitchen.kinds]
    kinds = [kind for kind in offered if kind in map(find_kind, words)] or offered
    tones = set(filter(None, map(find_tone, words)))
    wanted = [fold(word) for word in words if not find_kind(word) and not find_tone(word)]

    def suits(text: Text) -> bool:
        spelt = fold(f"{text.kind} {text.name} {text.text}")
        return (not tones or text.tone in tones) and all(word in spelt for word in wanted)

    shelves = (kitchen.peek(kind, house, MAX_LOOKED_AT // len(kinds)) for kind in kinds)
    mixed = filter(None, chain.from_iterable(zip_longest(*shelves)))
    return [tray.text_card(text) for text in mixed if suits(text)][:MAX_SAMPLES]
