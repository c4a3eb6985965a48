"""What was kept, as roll tables."""

from collections.abc import Sequence

from bot import spanish
from bot.exports import Row, Table
from bot.menu.lines import PLACE, Line, Menu
from bot.store.keepsakes import Keepsake


def tables_of(keepsakes: Sequence[Keepsake]) -> list[Table]:
    """One for each kind of text, and then one for each menu."""
    tables = [
        Table(kind.plural.capitalize(), rows)
        for kind in spanish.orders.KINDS
        if (rows := tuple(_row(each.lines[0]) for each in keepsakes if each.kind == kind.name))
    ]
    return tables + [menu_table(each.menu) for each in keepsakes if each.menu]


def menu_table(menu: Menu) -> Table:
    rows = {at: _row(line) for at, line in sorted(menu.lines.items())}
    place = rows.pop(PLACE, None)
    return Table(spanish.menu.name_of(menu.lines), tuple(rows.values()), place)


def _row(line: Line) -> Row:
    return Row(line.kind, line.name, line.text, spanish.menu.price(line.price), line.is_edited)
