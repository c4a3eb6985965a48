"""Posted messages that show texts, and which of them are out of date."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass

import aiosqlite

from bot.hosts import Address
from bot.messages import Community, Live, Platform
from bot.store.rows import Book, first, insert
from bot.store.vault import Vault

CARD_VIEW = "case"
RETRY_SECONDS = 30
# Few enough to leave most of a platform's rate limit to the players.
BATCH = 10


@dataclass(frozen=True)
class Post:
    id: int
    revision: int
    community: Community
    view: str
    target: int
    address: Address | None
    """None for a card that has yet to be sent."""


class Posts(Book):
    async def record(self, community: Community, live: Live, address: Address) -> bool:
        """Returns whether it is out of date already, as a text was hidden while it was sent."""

        async def change(connection: aiosqlite.Connection) -> bool:
            withdrawn = live.view != CARD_VIEW and await first(
                connection,
                "SELECT 1 FROM json_each(?) JOIN texts ON texts.id = value WHERE status != 'shown'",
                json.dumps(live.text_ids),
            )
            await add_post(connection, self._vault, community, live, address, bool(withdrawn))
            return bool(withdrawn)

        return await self._database.write(change)

    async def take_due(self, platforms: Iterable[Platform]) -> list[Post]:
        """Some posts that are out of date. Each falls due again unless it is settled."""
        now = self._clock()
        due = (
            "SELECT id FROM posts WHERE platform IN (SELECT value FROM json_each(?))"
            f" AND due_at <= ? LIMIT {BATCH}"
        )
        given = json.dumps(list(platforms)), now
        if not await self._database.read(due, given):
            return []
        rows = await self._database.write(
            lambda connection: connection.execute_fetchall(
                f"UPDATE posts SET due_at = ? WHERE id IN ({due})"
                " RETURNING id, revision, community, view, target, address",
                (now + RETRY_SECONDS, *given),
            )
        )
        return [
            Post(
                post_id,
                revision,
                self._vault.open_community(community),
                view,
                target,
                open_address(self._vault, address),
            )
            for post_id, revision, community, view, target, address in rows
        ]

    async def settle(self, post: Post, address: Address | None, *, is_stuck: bool) -> None:
        """Note what came of an update. The post stays due if it has changed meanwhile."""

        async def change(connection: aiosqlite.Connection) -> None:
            (was_stuck,) = await first(
                connection, "SELECT max(is_stuck) FROM posts WHERE id = ?", post.id
            )
            await connection.execute_fetchall(
                "UPDATE posts SET address = ?, is_stuck = ?, due_at = iif(revision = ?, NULL, 0)"
                " WHERE id = ?",
                (_seal_address(self._vault, address), is_stuck, post.revision, post.id),
            )
            if post.view != CARD_VIEW and was_stuck != is_stuck:  # its cards say so
                for (text_id,) in await connection.execute_fetchall(
                    "SELECT text_id FROM post_texts WHERE post_id = ?", (post.id,)
                ):
                    await refresh_cards(connection, text_id)

        await self._database.write(change)


def live_card(text_id: int) -> Live:
    return Live(CARD_VIEW, text_id, (text_id,))


async def add_post(
    connection: aiosqlite.Connection,
    vault: Vault,
    community: Community,
    live: Live,
    address: Address | None,
    is_due: bool,
) -> None:
    post = {
        "platform": community.platform,
        "community": vault.community(community),
        "view": live.view,
        "target": live.target,
        "address": _seal_address(vault, address),
        "due_at": 0 if is_due else None,
    }
    await connection.execute_fetchall(
        "INSERT INTO post_texts (post_id, text_id)"
        " SELECT ?, texts.id FROM json_each(?) JOIN texts ON texts.id = value",
        (await insert(connection, "posts", post), json.dumps(live.text_ids)),
    )


async def refresh_cards(connection: aiosqlite.Connection, text_id: int) -> None:
    await connection.execute_fetchall(
        "UPDATE posts SET revision = revision + 1, due_at = 0"
        " WHERE view = ? AND id IN (SELECT post_id FROM post_texts WHERE text_id = ?)",
        (CARD_VIEW, text_id),
    )


def open_address(vault: Vault, sealed: bytes | None) -> Address | None:
    return Address(**json.loads(opened)) if (opened := vault.open(sealed)) else None


def _seal_address(vault: Vault, address: Address | None) -> bytes | None:
    return vault.seal(json.dumps(asdict(address))) if address else None
