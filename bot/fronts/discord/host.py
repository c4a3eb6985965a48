"""Discord's channels: cards for the moderators, and edits of what was posted."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Any, cast

import discord

from bot import spanish
from bot.errors import RefusalError, one_line
from bot.fronts.discord.render import attachments, render
from bot.hosts import Address, ForbiddenError
from bot.messages import Caller, Reply

# An interaction's token lasts 15 minutes, and Discord blocks bots that use many dead ones.
TOKEN_LIFE = timedelta(minutes=14)


class DiscordHost:
    def __init__(self, client: discord.Client, application_id: int) -> None:
        self._client = client
        self._application_id = application_id

    async def is_admin(self, player: int, community: int) -> bool:
        """Every interaction carries its member's permissions, so there is no more to learn."""
        return False

    async def may_speak(self, player: int, community: int) -> bool:
        """A secret is read in the channel where it was asked, so nobody is ever elsewhere."""
        return False

    async def check_desk(self, caller: Caller, desk: int) -> None:
        try:
            with _forbidding():
                channel = await self._fetch(desk)
                if channel.get("guild_id") != str(caller.community.id):
                    raise RefusalError(spanish.settings.DESK_IS_FOREIGN)
                if not _is_private(channel):
                    raise RefusalError(spanish.settings.DESK_IS_PUBLIC)
            await self.send_to_desk(desk, spanish.settings.DESK_GREETING)
        except ForbiddenError:
            raise RefusalError(spanish.settings.DESK_IS_SHUT) from None

    async def send_to_desk(self, desk: int, reply: Reply) -> Address:
        with _forbidding():
            if not _is_private(await self._fetch(desk)):
                raise ForbiddenError("the moderation channel has been opened to everyone")
            message = await self._client.get_partial_messageable(desk).send(**render(reply))
        return Address(desk, message.id)

    async def edit(self, address: Address, reply: Reply) -> None:
        age = discord.utils.utcnow() - discord.utils.snowflake_time(address.message)
        if address.token and age < TOKEN_LIFE:
            hook = discord.Webhook.partial(self._application_id, address.token, client=self._client)
            with suppress(ForbiddenError), _forbidding():
                await hook.edit_message(
                    address.message, **render(reply), attachments=attachments(reply)
                )
                return
        channel = self._client.get_partial_messageable(address.chat)
        with _forbidding(), suppress(discord.NotFound):
            await channel.get_partial_message(address.message).edit(
                **render(reply), attachments=attachments(reply)
            )

    async def _fetch(self, channel: int) -> dict[str, Any]:
        return cast(dict[str, Any], await self._client.http.get_channel(channel))


def _is_private(channel: dict[str, Any]) -> bool:
    """Whether it is shut to @everyone, the role that has its server's id."""
    return any(
        overwrite["id"] == channel["guild_id"]
        and discord.Permissions(int(overwrite["deny"])).view_channel
        for overwrite in channel.get("permission_overwrites", [])
    )


@contextmanager
def _forbidding() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if isinstance(error, discord.DiscordServerError) or (
            error.status == HTTPStatus.TOO_MANY_REQUESTS
        ):
            raise
        raise ForbiddenError(one_line(error)) from None
