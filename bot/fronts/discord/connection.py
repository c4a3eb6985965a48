"""A logged-in Discord client, set up as Taberna needs it."""

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from pydantic import SecretStr

from bot.fronts.lifecycle import TokenRejectedError
from bot.settings import Settings

NAME = "Discord"


def new_client(settings: Settings) -> discord.Client:
    # The library takes these only as class attributes.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    Route.BASE = str(settings.discord_api_url).rstrip("/")
    if gateway := settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(gateway))
    # A sharded client asks Discord where its gateways are, and would pass over the one given.
    client = discord.Client if gateway else discord.AutoShardedClient
    return client(
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
    )


async def log_in(client: discord.Client, token: SecretStr) -> discord.AppInfo:
    try:
        await client.login(token.get_secret_value())
    except discord.LoginFailure:
        raise TokenRejectedError(NAME) from None
    assert client.application
    return client.application


def invite_link(application: discord.AppInfo) -> str:
    """Answering slash commands takes no permission at all."""
    return discord.utils.oauth_url(application.id, permissions=discord.Permissions.none())
