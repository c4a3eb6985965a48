"""Whose votes and verdicts may be trained on."""

import aiosqlite

from bot.messages import Caller, Platform
from bot.store.rows import Book


def needs_opt_in(platform: Platform) -> bool:
    """Telegram's terms ask for each player's consent; Discord's, only for de-identified data."""
    return platform is Platform.TELEGRAM


async def enrol(
    connection: aiosqlite.Connection, platform: Platform, player: bytes, *, is_met: bool
) -> None:
    """Give a player their platform's default, unless they have chosen."""
    await connection.execute_fetchall(
        "INSERT INTO players (player, trains, has_been_met) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET has_been_met = has_been_met OR excluded.has_been_met",
        (player, not needs_opt_in(platform), is_met),
    )


class Consent(Book):
    async def is_given(self, caller: Caller) -> bool:
        rows = await self._database.read(
            "SELECT trains FROM players WHERE player = ?", (self._vault.player(caller),)
        )
        return bool(rows[0][0]) if rows else not needs_opt_in(caller.platform)

    async def choose(self, caller: Caller, trains: bool) -> None:
        await self._execute(
            "INSERT INTO players (player, trains, has_been_met) VALUES (?, ?, TRUE)"
            " ON CONFLICT DO UPDATE SET trains = excluded.trains, has_been_met = TRUE",
            self._vault.player(caller),
            trains,
        )
