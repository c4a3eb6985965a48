"""Orders the lines of a menu so that they suit each other and repeat nothing."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random

from bot.menu.lines import COURSES, PLACE, SPECIAL, Course, Level
from model.orders import Avoid, Order, Text, Tone
from model.words import FUNCTION_WORDS, fold, words

Write = Callable[[Order], Awaitable[Sequence[Text]]]

KINDS = {
    Course.PLACE: "lugar",
    Course.DRINK: "bebida",
    Course.DISH: "comida",
    Course.SPECIAL: "comida",
}
ROUNDS = 3

_HOUSES = {
    Level.HUMBLE: ("taberna", "cantina", "fonda"),
    Level.COMMON: ("taberna", "posada", "mesón"),
    Level.LAVISH: ("posada", "mesón", "hostería"),
}
_ANY_HOUSE = {fold(house): house for houses in _HOUSES.values() for house in houses}
# Left to chance, the pride of the house would often be a biscuit.
_FEASTS = ("asado", "caldereta", "cazuela", "estofado", "guiso", "parrillada")
_TONES = {
    Level.HUMBLE: (Tone.RUSTIC, Tone.COMIC),
    Level.COMMON: (Tone.RUSTIC, Tone.COMIC, Tone.MAGICAL),
    Level.LAVISH: (Tone.ELEGANT,),
}
# These lines name the theme. On all eight it would be tiresome, so the rest only keep to its topic.
_THEMED = (PLACE, SPECIAL, COURSES.index(Course.DRINK), COURSES.index(Course.DISH))


@dataclass(frozen=True)
class Brief:
    """What all the lines of one menu share."""

    level: Level
    tone: Tone
    themes: tuple[str, ...] = ()

    @classmethod
    def settle(
        cls, level: Level | None, tone: Tone | None, themes: tuple[str, ...], rng: Random
    ) -> "Brief":
        """Choose what the player left open to suit what they asked."""
        level = level or (Level.LAVISH if tone is Tone.ELEGANT else Level.COMMON)
        return cls(level, tone or rng.choice(_TONES[level]), themes)


class Composer:
    def __init__(
        self,
        brief: Brief,
        split: Callable[[Sequence[str]], Sequence[tuple[str, ...]]],
        write: Write,
        rng: Random,
    ) -> None:
        """`split` parts the player's words into the themes that can stand alone."""
        self._brief = brief
        self._write = write
        self._rng = rng
        # In "posada pirata" the first word says what the place is, and is no theme for a soup.
        houses = [_ANY_HOUSE[fold(word)] for word in brief.themes if fold(word) in _ANY_HOUSE]
        self._houses = houses or _HOUSES[brief.level]
        self._words = tuple(word for word in brief.themes if fold(word) not in _ANY_HOUSE)
        self._themes = split(self._words)

    async def compose(self, positions: Collection[int], taken: Avoid) -> dict[int, Text]:
        """A text for each position that could be filled. None has anything of `taken`."""
        chosen: dict[int, Text] = {}
        for attempt in range(ROUNDS):
            # One order for like lines, whose bases the model then keeps apart itself.
            wanted: dict[Order, list[int]] = defaultdict(list)
            avoid = taken
            for at in sorted({*positions} - chosen.keys(), key=_precedence):
                # A theme may force a base or an idea that is taken, so a retry does without it.
                order = self._order(at, avoid, is_themed=not attempt)
                wanted[order].append(at)
                if order.base:
                    avoid = avoid.model_copy(update={"bases": avoid.bases | {order.base}})
            deliveries = await asyncio.gather(
                *(self._write(o.model_copy(update={"count": len(at)})) for o, at in wanted.items())
            )
            for places, texts in zip(wanted.values(), deliveries, strict=True):
                for at, text in zip(places, texts, strict=False):
                    if not _repeats(text, taken):
                        chosen[at], taken = text, _adding(text, taken)
        return chosen

    def _order(self, at: int, taken: Avoid, *, is_themed: bool) -> Order:
        bases = {PLACE: self._houses, SPECIAL: _FEASTS}.get(at, ())
        free = [base for base in bases if base not in taken.bases]
        themes: tuple[str, ...] = ()
        if self._themes and at in _THEMED and (is_themed or at == PLACE):
            themes = self._themes[_THEMED.index(at) % len(self._themes)]
        return Order(
            kind=KINDS[COURSES[at]],
            tone=self._brief.tone,
            base=self._rng.choice(free) if free else None,
            themes=themes,
            hints=() if themes else self._words,
            avoid=taken,
        )


def _precedence(at: int) -> int:
    """Of two lines that clash, the one that comes later here is written again."""
    return _THEMED.index(at) if at in _THEMED else len(_THEMED) + at


def _repeats(text: Text, taken: Avoid) -> bool:
    is_echo = _head(text.name) in map(_head, taken.names)
    return is_echo or text.idea in taken.ideas or text.base in taken.bases


def _head(name: str) -> str:
    """A drink and a dish may have twin ideas, which their names betray: "Marea Adentro"
    and "Marea por Dentro". So a phrase is known by its first word that says something.
    """
    telling = [word for word in words(name) if word.isalpha() and word not in FUNCTION_WORDS]
    return telling[0] if len(telling) > 1 else name


def _adding(text: Text, taken: Avoid) -> Avoid:
    return Avoid(
        names=taken.names | {text.name},
        ideas=taken.ideas | {text.idea} - {""},
        bases=taken.bases | {text.base} - {""},
    )
