"""Settings, from the environment or from `.env` in the current directory."""

import re
from typing import Annotated

from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    AnyWebsocketUrl,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
)
from pydantic_core import PydanticCustomError
from pydantic_settings import NoDecode

from bot.errors import FatalError
from model.locations import Locations


def _check_token(token: SecretStr) -> SecretStr:
    if not all("!" <= character <= "~" for character in token.get_secret_value()):
        raise PydanticCustomError("token", "A token has no spaces or accents; copy it again")
    return token


def _split_accounts(listed: object) -> object:
    return listed.lower().replace(",", " ").split() if isinstance(listed, str) else listed


def _check_account(account: str) -> str:
    if not re.fullmatch(r"(discord|telegram):[1-9][0-9]*", account):
        raise PydanticCustomError("account", "Write each as discord:ID or telegram:ID, in digits")
    return account


Account = Annotated[str, AfterValidator(_check_account)]
Accounts = Annotated[frozenset[Account], NoDecode, BeforeValidator(_split_accounts)]
Token = Annotated[SecretStr, AfterValidator(_check_token)]


class Settings(Locations):
    """Each field is the variable of the same name in capitals. `.env.example` explains them."""

    discord_token: Token | None = None
    telegram_token: Token | None = None

    taberna_device: str = "auto"

    taberna_moderators: Accounts = frozenset()
    taberna_retention_days: int = Field(default=30, ge=1, le=3650)
    taberna_privacy_url: AnyHttpUrl | None = None

    telegram_webhook_url: AnyHttpUrl | None = None
    telegram_webhook_host: str = "127.0.0.1"
    telegram_webhook_port: int = Field(default=8080, ge=1, le=65535)

    telegram_api_url: AnyHttpUrl = AnyHttpUrl("https://api.telegram.org")
    discord_api_url: AnyHttpUrl = AnyHttpUrl("https://discord.com/api/v10")
    discord_gateway_url: AnyWebsocketUrl | None = None

    @property
    def tokens(self) -> list[str]:
        tokens = self.discord_token, self.telegram_token
        return [token.get_secret_value() for token in tokens if token]


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise FatalError.invalid(error, str.upper) from None
    except (OSError, UnicodeError) as error:
        raise FatalError(f"Cannot read .env: {error}") from None
