"""/menu, in chat and in print."""

from bot.menu.lines import Course
from bot.menu.prices import Coin, in_coins

NAMELESS_TAVERN = "Taberna sin nombre"
COURSES = {
    Course.DRINK: "Bebidas",
    Course.DISH: "Platos",
    Course.SPECIAL: "Especialidad de la casa",
}
COINS = {Coin.COPPER: "cobre", Coin.SILVER: "plata", Coin.GOLD: "oro"}
PRICE = "{count} de {coin}"
EXCHANGE = "Una moneda de oro vale diez de plata, y una de plata, diez de cobre"


def price(coppers: int) -> str:
    count, coin = in_coins(coppers)
    return PRICE.format(count=count, coin=COINS[coin]) if coppers else ""
