"""All that is stored about one player: copying it, erasing it, and letting it expire."""

from collections.abc import Sequence
from typing import Any

import aiosqlite

from bot.messages import Caller
from bot.store.consent import needs_opt_in
from bot.store.posts import CARD_VIEW
from bot.store.rows import Book
from model.orders import Order

# Few enough that votes are not kept waiting.
EXPIRY_BATCH = 200

_WITHOUT_WORDS = "json_remove(asked, '$.themes', '$.prefix')"

# Each query begins with a time.
_COPY = {
    # An order repeated through 🔁 holds its typist's words, which may have been meant as a secret.
    "requests": f"""
        SELECT created_at, iif(typist = player, asked, {_WITHOUT_WORDS})
        FROM requests WHERE player = ?""",
    "texts": """
        SELECT created_at, name, text FROM requests JOIN texts ON request_id = requests.id
        WHERE typist = ? AND status = 'shown' AND position IS NOT NULL
        AND (secrecy != 'secret' OR player = typist)""",
    "votes": """
        SELECT voted_at, text_id, iif(status = 'shown', name, NULL), value
        FROM votes JOIN texts ON texts.id = text_id WHERE player = ?""",
    "reports": "SELECT reported_at, text_id FROM reports WHERE player = ?",
    "verdicts": "SELECT decided_at, text_id, decision, signature FROM verdicts WHERE player = ?",
    "campaigns": "SELECT created_at, name FROM campaigns WHERE player = ?",
    "keepsakes": """
        SELECT kept_at, campaigns.name, number, kept_lines.name, text
        FROM keepsakes JOIN campaigns ON campaigns.id = campaign_id
        JOIN kept_lines ON keepsake_id = keepsakes.id
        WHERE keepsakes.player = ? AND status = 'shown' ORDER BY number, position""",
}

_TYPED = (
    "SELECT texts.id FROM requests JOIN texts ON request_id = requests.id WHERE typist = :player"
)
_ERASURE = (
    "DELETE FROM requests WHERE community = :own_chat",
    "DELETE FROM served_names WHERE community = :own_chat",
    "DELETE FROM served_ideas WHERE community = :own_chat",
    "DELETE FROM campaigns WHERE player = :player",
    # Emptied, not deleted, so that the messages that show them are still found and edited.
    f"DELETE FROM cases WHERE text_id IN ({_TYPED})",
    "UPDATE texts SET status = 'erased', name = '', text = '', plan = '{}', idea = '', base = ''"
    f" WHERE id IN ({_TYPED})",
    f"UPDATE requests SET typist = NULL, asked = {_WITHOUT_WORDS} WHERE typist = :player",
    "UPDATE requests SET player = NULL WHERE player = :player",
    "DELETE FROM votes WHERE player = :player",
    "DELETE FROM reports WHERE player = :player",
    f"UPDATE posts SET revision = revision + 1, due_at = 0 WHERE view = '{CARD_VIEW}' AND id IN ("
    " SELECT post_id FROM verdicts JOIN post_texts USING (text_id) WHERE player = :player)",
    "UPDATE verdicts SET player = NULL, signature = NULL WHERE player = :player",
    # To forget an opt-out would be to opt the player in again.
    "DELETE FROM players WHERE player = :player AND (trains OR :needs_opt_in)",
)


class PersonalData(Book):
    async def copy(self, caller: Caller) -> dict[str, Sequence[Sequence[Any]]]:
        """Rows by table, each beginning with its time."""
        player = (self._vault.player(caller),)
        rows = {table: await self._database.read(query, player) for table, query in _COPY.items()}
        return {
            **rows,
            "requests": [(time, *_options(asked)) for time, asked in rows["requests"]],
            "verdicts": [(*row[:-1], self._vault.open(row[-1])) for row in rows["verdicts"]],
        }

    async def erase(self, caller: Caller) -> None:
        given = {
            "player": self._vault.player(caller),
            "own_chat": self._vault.community(caller.own_chat),
            "needs_opt_in": needs_opt_in(caller.platform),
        }

        async def change(connection: aiosqlite.Connection) -> None:
            for statement in _ERASURE:
                await connection.execute_fetchall(statement, given)

        await self._database.write(change)
        await self._database.scrub()

    async def expire(self, seconds: float) -> None:
        """Delete the requests whose words are older than this, and all that hangs on them."""
        old = f"SELECT id FROM requests WHERE typed_at < ? LIMIT {EXPIRY_BATCH}"
        limit = (self._clock() - seconds,)
        while await self._database.read(old, limit):
            await self._execute(f"DELETE FROM requests WHERE id IN ({old})", *limit)
        await self._database.scrub()


def _options(asked: str) -> tuple[object, ...]:
    order = Order.model_validate_json(asked)
    return order.kind, order.themes, order.prefix, order.tone, order.count, order.creativity
