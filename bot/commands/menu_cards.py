"""How a menu is laid out in the chat."""

from bot import spanish
from bot.commands import tray
from bot.commands.definition import pack
from bot.menu.lines import COURSES, PLACE, SPECIAL, Course, Line, Menu
from bot.messages import Button, Card, Reply
from bot.store.ledger import Request
from bot.store.rows import Status

VIEW = "menu"


def menu_of(request: Request) -> Menu:
    """The lines on show, of a request that is a menu."""
    assert request.level
    lines = {entry.position: entry.line for entry in request.shown}
    return Menu(request.level, request.entries[0].text.tone, lines)


def draw(request: Request) -> Reply:
    menu = menu_of(request)
    cards = [
        line_card(menu, entry.position, entry.line)
        if entry.status is Status.SHOWN
        else tray.stand_in(entry.status, f"{entry.position}. " if entry.position else "")
        for entry in request.entries
    ]
    return tray.serve(request, VIEW, cards, _buttons(request))


def line_card(menu: Menu, position: int, line: Line) -> Card:
    words, colour = spanish.menu, tray.TONE_COLOURS[menu.tone]
    if position == PLACE:
        note = words.PLACE_NOTE.format(level=menu.level, tone=menu.tone)
        return Card(words.PLACE_TITLE.format(name=line.name), line.text, note, colour)
    title = (words.SPECIAL_TITLE if position == SPECIAL else words.ITEM_TITLE).format(
        emoji=tray.EMOJI[line.kind], number=position, name=line.name, price=words.price(line.price)
    )
    return Card(title, line.text, colour=colour)


def _buttons(request: Request) -> tray.Rows:
    """A line that a moderator has taken out can be rolled again too."""
    rerolls = [
        Button(spanish.menu.REROLL, entry.id, entry.position)
        if entry.position != PLACE
        else Button(spanish.menu.REROLL_PLACE, entry.id)
        for entry in request.entries
    ]
    whole = [Button(spanish.collection.KEEP_MENU, request.id)]
    if request.is_secret:
        whole += [
            Button(spanish.menu.PRINT_SECRET, request.id),
            Button(spanish.orders.REVEAL, request.id),
        ]
    else:
        whole += [
            Button(spanish.menu.PRINT, request.id),
            Button(spanish.exports.MENU_FILE, pack(request.id, 0)),
            Button(spanish.review.PICK_TO_REPORT, request.id),
        ]
    dishes_from = COURSES.index(Course.DISH)
    return tuple(rerolls[:dishes_from]), tuple(rerolls[dishes_from:]), tuple(whole)
