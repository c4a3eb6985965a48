"""A Telegram client, set up as Taberna needs it."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import SecretStr
from telegram import Bot
from telegram.error import InvalidToken
from telegram.request import HTTPXRequest

from bot.fronts.lifecycle import TokenRejectedError
from bot.settings import Settings

NAME = "Telegram"


def new_bot(settings: Settings, token: SecretStr) -> Bot:
    return Bot(
        token.get_secret_value(),
        base_url=f"{str(settings.telegram_api_url).rstrip('/')}/bot",
        # With the library's defaults, a burst of replies times out waiting for a connection.
        request=HTTPXRequest(connection_pool_size=64, pool_timeout=30, read_timeout=20),
    )


@contextmanager
def token_checked() -> Iterator[None]:
    try:
        yield
    except InvalidToken:
        raise TokenRejectedError(NAME) from None  # the library's message quotes the token


def invite_link(bot: Bot) -> str:
    return f"{bot.link}?startgroup=true"
