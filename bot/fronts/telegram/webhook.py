"""Updates that Telegram posts to us, through the operator's HTTPS proxy."""

import asyncio
import hmac
import logging
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NoReturn

from aiohttp import web
from telegram import Bot, Update

from bot.errors import one_line
from bot.settings import Settings

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
WATCH_SECONDS = 60
# Telegram posts an update again if our answer was lost, and has at most 40 under way at once.
REMEMBERED_UPDATES = 1000


class Webhook:
    def __init__(self, bot: Bot, settings: Settings, update_types: Sequence[str]) -> None:
        self._bot = bot
        self._url = str(settings.telegram_webhook_url)
        self._address = settings.telegram_webhook_host, settings.telegram_webhook_port
        self._update_types = update_types
        self._secret = secrets.token_urlsafe()
        self._accepted: deque[int] = deque(maxlen=REMEMBERED_UPDATES)

    async def set_up(self) -> None:
        await self._bot.set_webhook(
            self._url, allowed_updates=self._update_types, secret_token=self._secret
        )

    async def receive(self, accept: Callable[[Update], object]) -> None:
        app = web.Application()
        app.router.add_post("/{path:.*}", partial(self._on_post, accept))  # a proxy may rewrite it
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, *self._address).start()
            log.info("Telegram: taking updates for %s on %s:%d", self._url, *self._address)
            await self._watch()
        finally:
            await runner.cleanup()

    async def close(self) -> None:
        """The webhook stays set, so Telegram keeps trying until the bot is back."""

    async def _on_post(
        self, accept: Callable[[Update], object], request: web.Request
    ) -> web.Response:
        """Answers before the update is served, or a slow order would hold up its chat's votes."""
        secret = request.headers.get(SECRET_HEADER, "")
        if not (secret.isascii() and hmac.compare_digest(secret, self._secret)):
            raise web.HTTPForbidden
        try:
            update = Update.de_json(await request.json(), self._bot)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            # Any error status would have Telegram post it again for a day.
            log.warning("Skipped an update that cannot be read: %s", one_line(error))
            return web.Response()
        if update.update_id not in self._accepted:
            self._accepted.append(update.update_id)
            accept(update)
        return web.Response()

    async def _watch(self) -> NoReturn:
        """A broken proxy or a revoked token would otherwise look like a quiet night."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            status = await self._bot.get_webhook_info()
            if status.url != self._url:
                log.warning("Another program is using TELEGRAM_TOKEN; setting the webhook again")
                await self.set_up()
            elif status.pending_update_count and status.last_error_message:
                log.warning("Telegram cannot reach %s: %s", self._url, status.last_error_message)
