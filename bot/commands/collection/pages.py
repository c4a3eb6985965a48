"""How a collection is laid out, as cards and buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot import spanish
from bot.commands import tray
from bot.commands.definition import pack
from bot.commands.menu_cards import line_card
from bot.menu.lines import PLACE
from bot.messages import Button, Card, Reply
from bot.spanish import collection as words
from bot.store.campaigns import Campaign
from bot.store.keepsakes import Keepsake

PAGE_SIZE = 5
# Discord shows ten cards, and the heading is one of them.
MAX_RESULTS = 9


def page(campaign: Campaign, keepsakes: Sequence[Keepsake], number: int, count: int) -> Reply:
    """Pages are numbered from 0."""
    last = last_page(count)
    body = words.PAGE.format(count=count, page=number + 1, pages=last + 1) if count else words.EMPTY
    heading = Card(words.PAGE_TITLE.format(campaign=campaign.name), body)
    turns = [(words.BACK, number - 1), (words.FORWARD, number + 1)]
    row = [Button(action, pack(campaign.id, to)) for action, to in turns if 0 <= to <= last]
    if count:
        row += [Button(words.RANDOM, campaign.id)]
        row += [Button(spanish.exports.CAMPAIGN_FILE, pack(campaign.id, 0))]
    return _list(heading, keepsakes, (*row, Button(words.CAMPAIGNS)))


def last_page(count: int) -> int:
    return max(count - 1, 0) // PAGE_SIZE


def results(keepsakes: Sequence[Keepsake], count: int) -> Reply:
    body = words.FOUND if count == len(keepsakes) else words.FOUND_MORE
    return _list(Card(words.FOUND_TITLE.format(count=count), body), keepsakes)


def whole(keepsake: Keepsake, notice: str = "") -> Reply:
    cards = [summary(keepsake)]
    actions = [words.CHANGE, words.DISCARD]
    if menu := keepsake.menu:
        items = [(at, line) for at, line in sorted(menu.lines.items()) if at != PLACE]
        cards = [_head(keepsake)]
        cards += [_marked(line_card(menu, at, line), line.is_edited) for at, line in items]
        actions.append(spanish.menu.PRINT_KEPT)
    export = Button(spanish.exports.KEPT_FILE, pack(keepsake.id, 0))
    last = Button(words.UNLOCK, keepsake.id) if keepsake.is_secret else export
    buttons = (*(Button(action, keepsake.id) for action in actions), last)
    return Reply(notice, tuple(cards), (buttons,), private=True)


def summary(keepsake: Keepsake) -> Card:
    """One card, on which a menu's items have only their names."""
    card = _head(keepsake)
    items = " · ".join(line.name for at, line in sorted(keepsake.lines.items()) if at != PLACE)
    return replace(card, body=f"{card.body}\n{items}".strip())


def campaigns(latest_first: Sequence[Campaign]) -> Reply:
    listed = dict(enumerate(sorted(latest_first, key=lambda campaign: campaign.id), start=1))
    lines = [
        f"{number}. {each.name} {words.OPEN_MARK if each == latest_first[0] else ''}".strip()
        for number, each in listed.items()
    ]
    card = Card(words.CAMPAIGNS_TITLE, "\n".join([*lines, words.NEW_CAMPAIGN_HINT]))
    buttons = [Button(words.CHOOSE, each.id, number) for number, each in listed.items()]
    return Reply(cards=(card,), buttons=tray.in_rows(buttons), private=True)


def _list(heading: Card, keepsakes: Sequence[Keepsake], *rows: tuple[Button, ...]) -> Reply:
    openers = [Button(words.OPEN, each.id, each.number) for each in keepsakes]
    cards = heading, *map(summary, keepsakes)
    return Reply(cards=cards, buttons=(*tray.in_rows(openers), *rows), private=True)


def _head(keepsake: Keepsake) -> Card:
    """A text, or the tavern of a menu."""
    line = keepsake.lines.get(PLACE)
    emoji = spanish.menu.REROLL_PLACE.emoji if keepsake.menu else tray.EMOJI[keepsake.kind]
    lock = words.SECRET_MARK if keepsake.is_secret else ""
    title = f"{emoji} {words.NUMERAL.format(number=keepsake.number)} · {keepsake.name} {lock}"
    colour = tray.TONE_COLOURS[keepsake.tone]
    card = Card(title.strip(), line.text if line else "", keepsake.campaign.name, colour)
    return _marked(card, line is not None and line.is_edited)


def _marked(card: Card, is_edited: bool) -> Card:
    return replace(card, title=f"{card.title} · {words.EDITED_MARK}") if is_edited else card
