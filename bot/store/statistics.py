"""Counts across all communities, for the maintainer. Each covers the requests since a time."""

import sqlite3
from collections import defaultdict
from collections.abc import Hashable

import aiosqlite

from model.proportion import Proportion


async def usage(connection: aiosqlite.Connection, since: float) -> list[sqlite3.Row]:
    """Each platform, with its requests, communities and players."""
    query = """
        SELECT platform, count(*), count(DISTINCT community), count(DISTINCT player)
        FROM requests WHERE created_at >= ? GROUP BY platform
    """
    return list(await connection.execute_fetchall(query, [since]))


async def texts(connection: aiosqlite.Connection, since: float) -> list[sqlite3.Row]:
    """Each model and kind, with its texts, their 👍 and 👎, and how many were removed."""
    query = """
        SELECT model, kind, count(*),
            sum((SELECT count(*) FROM votes WHERE text_id = texts.id AND value > 0)),
            sum((SELECT count(*) FROM votes WHERE text_id = texts.id AND value < 0)),
            sum(status = 'removed')
        FROM requests JOIN texts ON request_id = requests.id
        WHERE created_at >= ? AND position IS NOT NULL GROUP BY model, kind
    """
    return list(await connection.execute_fetchall(query, [since]))


async def votes(
    connection: aiosqlite.Connection, since: float
) -> dict[str, dict[Hashable, Proportion]]:
    """The 👍 among each player's votes, by model. Those of a removed text do not count."""
    query = """
        SELECT model, votes.player, sum(value > 0), count(*)
        FROM requests JOIN texts ON request_id = requests.id JOIN votes ON text_id = texts.id
        WHERE created_at >= ? AND status != 'removed' GROUP BY model, votes.player
    """
    by_model: dict[str, dict[Hashable, Proportion]] = defaultdict(dict)
    for model, player, likes, total in await connection.execute_fetchall(query, [since]):
        by_model[model][player] = Proportion(likes, total)
    return by_model
