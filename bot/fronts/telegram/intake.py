"""How updates reach the bot."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta

from telegram import Bot, Update
from telegram.error import TelegramError

from bot.settings import Settings

POLL_SECONDS = 30


class Polling:
    """Not the library's updater, which hides failures and goes quiet on a revoked token."""

    def __init__(self, bot: Bot, update_types: Sequence[str]) -> None:
        self._bot = bot
        self._update_types = update_types
        self._offset: int | None = None

    async def set_up(self) -> None:
        await self._bot.delete_webhook()

    async def receive(self, accept: Callable[[Update], object]) -> None:
        while True:
            updates = await self._poll(POLL_SECONDS)
            # Not a high-water mark: ids start again at random after a quiet week.
            self._offset = updates[-1].update_id + 1 if updates else None
            for update in updates:
                accept(update)

    async def close(self) -> None:
        if self._offset:
            # Only a later poll confirms the last updates; without it they would be served twice.
            with suppress(TelegramError):
                await self._poll(0)

    async def _poll(self, seconds: int) -> tuple[Update, ...]:
        return await self._bot.get_updates(
            self._offset, timeout=timedelta(seconds=seconds), allowed_updates=self._update_types
        )


def choose_intake(bot: Bot, settings: Settings, update_types: Sequence[str]) -> Polling:
    return Polling(bot, update_types)
