"""How updates reach the bot."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Protocol

from telegram import Bot, Update
from telegram.error import TelegramError

from bot.settings import Settings

POLL_SECONDS = 30


class Intake(Protocol):
    async def set_up(self) -> None:
        """Tell Telegram how to deliver."""

    async def receive(self, accept: Callable[[Update], object]) -> None:
        """Hand over updates until cancelled. It may be called again after it raises."""

    async def close(self) -> None: ...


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


def choose_intake(bot: Bot, settings: Settings, update_types: Sequence[str]) -> Intake:
    if settings.telegram_webhook_url:
        from bot.fronts.telegram.webhook import Webhook  # a web server takes a while to import

        return Webhook(bot, settings, update_types)
    return Polling(bot, update_types)
