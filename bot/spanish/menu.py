"""/menu, in chat and in print."""

from collections.abc import Mapping

from bot.menu.lines import PLACE, Course, Line
from bot.menu.prices import Coin, in_coins
from bot.messages import Action

COMMAND = "menu"
ALIASES = ("carta",)
SUMMARY = "Prepara una taberna entera, con su carta y sus precios"

REROLL = Action("reroll", "🎲", "cambiar", "cambiar una línea de la carta")
REROLL_PLACE = Action("rerollplace", "🏠", "local", "cambiar el local", "Otro local")
PRINT = Action("print", "📜", "imprimir", "la carta, lista para imprimir", "Imprimir")
PRINT_SECRET = Action("printsecret", PRINT.emoji, PRINT.shortcut, PRINT.meaning, PRINT.caption)
PRINT_KEPT = Action("printkept", PRINT.emoji, PRINT.shortcut, PRINT.meaning, PRINT.caption)

PLACE_TITLE = "🏠 {name}"
PLACE_NOTE = "Taberna {level} · tono {tone}"
ITEM_TITLE = "{emoji} {number}. {name} · {price}"
SPECIAL_TITLE = "👑 {number}. Especialidad de la casa: {name} · {price}"
NOT_YOURS = "Solo puede cambiar esta carta quien la pidió. Pide la tuya con /menu."

PLACE_LABEL = "Local"
NAMELESS_TAVERN = "Taberna sin nombre"
COURSES = {
    Course.DRINK: "Bebidas",
    Course.DISH: "Platos",
    Course.SPECIAL: "Especialidad de la casa",
}
COINS = {Coin.COPPER: "cobre", Coin.SILVER: "plata", Coin.GOLD: "oro"}
PRICE = "{count} de {coin}"
EXCHANGE = "Una moneda de oro vale diez de plata, y una de plata, diez de cobre"


def name_of(lines: Mapping[int, Line]) -> str:
    return lines[PLACE].name if PLACE in lines else NAMELESS_TAVERN


def price(coppers: int) -> str:
    count, coin = in_coins(coppers)
    return PRICE.format(count=count, coin=COINS[coin]) if coppers else ""
