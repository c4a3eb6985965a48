"""Tables that read well both in a terminal and as Markdown."""

from collections.abc import Mapping


def table(heading: str, rows: Mapping[str, Mapping[str, object]]) -> str:
    """`heading` stands over the rows' names. A row may lack any column."""
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    lines = [[heading, *columns], ["---"] * (len(columns) + 1)]
    lines += (
        [name, *(str(row.get(column, "")) for column in columns)] for name, row in rows.items()
    )
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
