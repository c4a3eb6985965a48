"""Fills a real database with made-up votes, far faster than the bot could be made to."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from bot.store.schema import read_migrations
from model.plan import Example
from training.database import DATABASE

Ballot = tuple[int, int, bool]
"""The voter, the text's place in the list, and whether they liked it."""


def write_votes(home: Path, texts: Sequence[Example], ballots: Iterable[Ballot]) -> None:
    """Create the database. Every voter has consented, and each text has a request of its own."""
    home.mkdir(parents=True, exist_ok=True)
    migrations = read_migrations()
    with closing(sqlite3.connect(home / DATABASE)) as database:
        database.executescript(
            f"{''.join(migrations)} PRAGMA user_version = {len(migrations)};"
            " PRAGMA journal_mode = WAL;"
        )
        database.executemany(
            "INSERT INTO requests (id, platform, community, asked, created_at)"
            " VALUES (?, 'console', x'00', '{}', 0)",
            ((number,) for number in range(len(texts))),
        )
        database.executemany(
            "INSERT INTO texts"
            " (id, request_id, position, kind, tone, name, text, plan, model, decoding, idea, base)"
            " VALUES (:id, :id, 1, :kind, :tone, :name, :text, :plan, '', '{}', '', '')",
            (
                {**each.fields, **vars(each), "id": number, "plan": json.dumps(each.fields)}
                for number, each in enumerate(texts)
            ),
        )
        database.executemany(
            "INSERT INTO votes (player, text_id, value, voted_at) VALUES (?, ?, ?, 0)",
            ((voter, text, 1 if liked else -1) for voter, text, liked in ballots),
        )
        database.execute(
            "INSERT INTO players (player, trains) SELECT DISTINCT player, 1 FROM votes"
        )
        database.commit()
