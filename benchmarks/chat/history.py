"""A database with a past, written in bulk: the bot itself would take many minutes."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing

from bot.home import Home
from bot.messages import Caller
from bot.serving.pool_file import PoolFile
from bot.store.database import open_database
from bot.store.keepsakes import MAX_KEEPSAKES
from bot.store.rows import text_row
from bot.store.vault import Vault
from model.bundle import DEFAULT_BUNDLE, read_manifest

_HISTORY = (
    """
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :texts)
    INSERT INTO requests (id, platform, community, player, asked, created_at)
    SELECT n, platform, community, player, json_object(), :now - :texts + n
    FROM numbers JOIN callers ON callers.rowid = 1 + n % :callers
    """,
    """
    INSERT INTO texts (id, request_id, position, {columns})
    SELECT id, id, 1, {numbered} FROM requests JOIN samples ON samples.rowid = 1 + id % :samples
    """,
    """
    INSERT INTO votes (text_id, player, value, voted_at)
    SELECT id, player, iif(id / :callers % 4, 1, -1), created_at FROM requests
    """,
    """
    INSERT INTO cases (text_id, community, matched, hides, opened_at)
    SELECT id, community, '[]', FALSE, created_at FROM requests WHERE id / :callers % 100 = 1
    """,
    """
    INSERT INTO reports (text_id, player, reported_at)
    SELECT id, player, created_at FROM cases JOIN requests ON id = text_id
    """,
    "INSERT INTO players (player, trains, has_been_met) SELECT DISTINCT player, 1, 1 FROM callers",
    """
    INSERT INTO served_names
    SELECT community, randomblob(16) AS name FROM requests ORDER BY community, name
    """,
    """
    INSERT OR IGNORE INTO served_ideas
    SELECT community, kind, tone, idea FROM texts JOIN requests USING (id)
    WHERE id <= :callers * :ideas_each
    """,
    "INSERT INTO campaigns SELECT 1, player, 'Los jueves', 0, :now FROM callers WHERE rowid = 1",
    """
    INSERT INTO keepsakes (id, campaign_id, player, number, source, kind, tone, is_secret, kept_at)
    SELECT id, 1, player, id / :callers, id, kind, tone, FALSE, created_at
    FROM requests JOIN texts USING (id) WHERE player = (SELECT player FROM campaigns) LIMIT :kept
    """,
    """
    INSERT INTO kept_lines (keepsake_id, position, text_id, status, kind, name, text, price, words)
    SELECT id, 0, id, status, texts.kind, name, text, price, lower(' ' || name || ' ' || text)
    FROM keepsakes JOIN texts USING (id)
    """,
)
_SIZES = {
    "ideas_each": 300,  # so that a table of five has had most of the ideas that there are
    "kept": MAX_KEEPSAKES - 10,
}


async def add_history(home: Home, callers: Sequence[Caller], texts: int) -> None:
    """The callers take turns to order a text and rate it, and the first of them keeps theirs.

    One text in a hundred is reported.
    """
    vault = Vault(home.load_key())
    async with open_database(home.database):
        pass
    with closing(PoolFile(home.pool)) as pool:
        samples = [text_row(text) for text, _ in pool.left_by(read_manifest(DEFAULT_BUNDLE).id)]
    columns = list(samples[0])
    numbered = [f"{name} || ' ' || id" if name in {"name", "idea"} else name for name in columns]
    lists = {"columns": ", ".join(columns), "numbered": ", ".join(numbered)}
    sizes = {"texts": texts, "callers": len(callers), "samples": len(samples), "now": time.time()}
    ids = [(each.platform, vault.community(each.community), vault.player(each)) for each in callers]
    with closing(sqlite3.connect(home.database)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000;")
        _temporary(connection, "callers", ["platform", "community", "player"], ids)
        _temporary(connection, "samples", columns, [list(row.values()) for row in samples])
        for statement in _HISTORY:
            connection.execute(statement.format(**lists), sizes | _SIZES)
        connection.commit()


def _temporary(
    connection: sqlite3.Connection,
    table: str,
    columns: Sequence[str],
    rows: Sequence[Sequence[object]],
) -> None:
    connection.execute(f"CREATE TEMP TABLE {table} ({', '.join(columns)})")
    connection.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", rows)
