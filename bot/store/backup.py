"""Copies of the database."""

from pathlib import Path

from bot.store.database import check_database, connect, explained


async def copy_database(source: Path, target: Path) -> None:
    """Copy one moment of a sound database, without holding up its writers."""
    await check_database(source)
    with explained(f"Cannot copy the database {source}"):
        async with connect(source) as connection:
            await connection.execute_fetchall("VACUUM INTO ?", [str(target)])


async def skip_ids(path: Path, now: float) -> None:
    """Keep the buttons posted since a backup from naming the rows made after its restoration.

    Rows come slower than milliseconds, so the time is past every id that has been given out.
    """
    with explained(f"Cannot use the database {path}"):
        async with connect(path) as connection:
            await connection.execute_fetchall(  # a table gets its counter with its first row
                "INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master"
                " WHERE sql LIKE '%AUTOINCREMENT%' EXCEPT SELECT name, 0 FROM sqlite_sequence"
            )
            await connection.execute_fetchall(
                "UPDATE sqlite_sequence SET seq = max(seq, ?)", [int(1000 * now)]
            )
