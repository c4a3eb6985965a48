"""What each community has been served, so that it is not served the same again."""

import json
from collections.abc import Collection, Sequence

import aiosqlite

from bot.messages import Community
from bot.store.rows import Book
from bot.store.vault import Vault
from model.orders import Avoid, Text, Tone

# The model is told of these, which spares most retries. Older names are caught afterwards.
RECENT_NAMES = 200


class History(Book):
    async def recall(self, community: Community, kinds: Collection[str]) -> dict[str, Avoid]:
        """For each kind, every idea of it that the community has had, and its latest names."""
        rows = await self._database.read(
            "SELECT value, (SELECT json_group_array(name) FROM ("
            "  SELECT name FROM requests JOIN texts ON request_id = requests.id"
            f" WHERE community = ?1 ORDER BY requests.id DESC LIMIT {RECENT_NAMES})),"
            " (SELECT json_group_array(idea) FROM served_ideas"
            "  WHERE community = ?1 AND kind = value)"
            " FROM json_each(?2)",
            (self._vault.community(community), json.dumps(list(kinds))),
        )
        return {
            kind: Avoid(names=json.loads(names), ideas=json.loads(ideas))
            for kind, names, ideas in rows
        }

    async def with_new_names(self, community: Community, texts: Sequence[Text]) -> list[Text]:
        names = [self._vault.name(text.name) for text in texts]
        rows = await self._database.read(
            "SELECT name FROM served_names"
            f" WHERE community = ? AND name IN ({', '.join('?' * len(names))})",
            (self._vault.community(community), *names),
        )
        had = {name for (name,) in rows}
        return [text for text, name in zip(texts, names, strict=True) if name not in had]

    async def forget_ideas(self, community: Community, kind: str, tone: Tone | None) -> None:
        """Start afresh with the ideas of one tone, or of all."""
        await self._execute(
            "DELETE FROM served_ideas WHERE community = ? AND kind = ? AND tone = ifnull(?, tone)",
            self._vault.community(community),
            kind,
            tone,
        )


async def remember(
    connection: aiosqlite.Connection, vault: Vault, community: Community, texts: Sequence[Text]
) -> None:
    sealed = vault.community(community)
    await connection.executemany(
        "INSERT OR IGNORE INTO served_names VALUES (?, ?)",
        [(sealed, vault.name(text.name)) for text in texts],
    )
    await connection.executemany(
        "INSERT OR IGNORE INTO served_ideas VALUES (?, ?, ?, ?)",
        [(sealed, text.kind, text.tone, text.idea) for text in texts if text.idea],
    )
