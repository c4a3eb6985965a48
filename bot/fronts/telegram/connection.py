"""A Telegram client, set up as Taberna needs it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from pydantic import SecretStr
from telegram import Bot
from telegram.error import InvalidToken
from telegram.request import HTTPXRequest

from bot.fronts.lifecycle import TokenRejectedError
from bot.settings import Settings

NAME = "Telegram"

# Enough for Telegram's 30 messages a second, even if each takes half a second.
CONNECTIONS = 16
RETRY_PAUSES_SECONDS = (0.5, 2)


class _Requests(HTTPXRequest):
    """Calls take turns, and outlast a hiccup of Telegram's servers.

    Polls wait in the same line as replies, so the bot takes in no more than it can answer.
    """

    def __init__(self) -> None:
        super().__init__(connection_pool_size=CONNECTIONS, read_timeout=20)
        # The pool's own queue drops a reply that waits long, and slows down as it grows.
        self._turn = asyncio.Semaphore(CONNECTIONS)

    async def do_request(self, *arguments: Any, **options: Any) -> tuple[int, bytes]:
        pauses = list(RETRY_PAUSES_SECONDS)
        while True:
            async with self._turn:
                status, body = await super().do_request(*arguments, **options)
            if status < HTTPStatus.INTERNAL_SERVER_ERROR or not pauses:
                return status, body
            await asyncio.sleep(pauses.pop(0))


def new_bot(settings: Settings, token: SecretStr) -> Bot:
    requests, server = _Requests(), str(settings.telegram_api_url).rstrip("/")
    return Bot(
        token.get_secret_value(),
        base_url=f"{server}/bot",
        base_file_url=f"{server}/file/bot",
        request=requests,
        get_updates_request=requests,
    )


@contextmanager
def token_checked() -> Iterator[None]:
    try:
        yield
    except InvalidToken:
        raise TokenRejectedError(NAME) from None  # the library's message quotes the token


def invite_link(bot: Bot) -> str:
    return f"{bot.link}?startgroup=true"
