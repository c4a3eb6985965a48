"""A community's best rated texts."""

from dataclasses import dataclass

from bot.messages import Community
from bot.store.rows import CHATTER, TEXT_COLUMNS, Book, read_text
from model.orders import Text


@dataclass(frozen=True)
class Rated:
    text_id: int
    likes: int
    dislikes: int
    text: Text


class Ranking(Book):
    async def best(self, community: Community, kind: str | None, limit: int) -> list[Rated]:
        """Only those that more players liked than disliked. Among equals, the latest first."""
        kinds = [kind] if kind else []
        rows = await self._database.read(
            f"SELECT text_id, likes, dislikes, {TEXT_COLUMNS} FROM scores"
            " JOIN texts USING (kind) JOIN requests ON requests.id = request_id"
            f" WHERE scores.community = ? {'AND kind = ?' * len(kinds)} AND score > 0"
            " AND texts.id = text_id AND status = 'shown' AND secrecy != 'secret'"
            " AND kind != ? ORDER BY score DESC, text_id DESC LIMIT ?",
            (self._vault.community(community), *kinds, CHATTER, limit),
        )
        return [Rated(row[0], row[1], row[2], read_text(row[3:])) for row in rows]
