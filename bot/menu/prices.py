"""What things cost. Ten copper coins make a silver one, and ten of those a gold one."""

from enum import IntEnum
from random import Random

from bot.menu.lines import Course, Level


class Coin(IntEnum):
    GOLD = 100
    SILVER = 10
    COPPER = 1


# In copper, at a common tavern, by the family of the base noun.
_USUAL = {
    "refresco": 3, "infusion": 4, "cerveza": 5, "destilado": 8, "vino": 10, "pocion": 35,
    "pan": 3, "sopa": 5, "dulce": 6, "queso": 7, "empanada": 9, "guiso": 14, "asado": 25,
}  # fmt: skip
_USUAL_OTHERWISE = 8
_LEVEL_FACTORS = {Level.HUMBLE: 0.4, Level.COMMON: 1, Level.LAVISH: 12}
_SPECIAL_FACTOR = 3
_SPREAD = 0.2


def draw_price(family: str, course: Course, level: Level, rng: Random) -> int:
    if course is Course.PLACE:
        return 0
    usual = _USUAL.get(family, _USUAL_OTHERWISE)
    if course is Course.SPECIAL:
        usual *= _SPECIAL_FACTOR
    return max(round(usual * _LEVEL_FACTORS[level] * rng.uniform(1 - _SPREAD, 1 + _SPREAD)), 1)


def in_coins(price: int) -> tuple[int, Coin]:
    """Rounded to one kind of coin, as an innkeeper would: 14 copper, but 3 silver for 27."""
    coin = next((coin for coin in Coin if price >= 1.5 * coin), Coin.COPPER)
    return round(price / coin), coin
