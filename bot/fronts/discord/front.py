"""Interactions in, replies out."""

import asyncio
import json
import logging
from pathlib import Path
from typing import Any, cast

import discord
from pydantic import SecretStr

from bot import spanish
from bot.concurrency import InFlight, cancel
from bot.errors import one_line
from bot.fronts.discord.attachments import find_attachment
from bot.fronts.discord.connection import NAME, invite_link, log_in, new_client
from bot.fronts.discord.host import DiscordHost
from bot.fronts.discord.render import attachments, choices, command_payload, render
from bot.hosts import Address
from bot.messages import Answer, Caller, Community, Platform, Reply
from bot.settings import Settings
from bot.tavern import Tavern
from model.files import write_atomically

log = logging.getLogger(__name__)


class DiscordFront:
    name = NAME

    def __init__(self, tavern: Tavern, settings: Settings, token: SecretStr, published: Path):
        """`published` is the file that remembers the command list that Discord last got."""
        self._tavern = tavern
        self._settings = settings
        self._token = token
        self._published = published
        self._client: discord.Client | None = None
        self._gateway: asyncio.Task[None] | None = None
        self._in_flight = InFlight()

    async def listen(self) -> None:
        await self.close()  # a client that has failed cannot connect again
        self._client = client = new_client(self._settings)
        client.event(self.on_interaction)
        application = await log_in(client, self._token)
        await self._publish_commands(client, application)
        self._tavern.connect(Platform.DISCORD, DiscordHost(client, application.id))
        log.info("Discord: serving as %s; invite it with %s", client.user, invite_link(application))
        # It outlasts a cancellation, so that players who order while we close are told so.
        self._gateway = asyncio.create_task(client.connect())
        await asyncio.shield(self._gateway)

    async def close(self) -> None:
        await self._in_flight.finish()
        if self._client:
            await self._client.close()
        if self._gateway:
            await cancel(self._gateway)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        caller = _caller(interaction)
        data = cast(dict[str, Any], interaction.data)
        match interaction.type:
            case discord.InteractionType.application_command:
                options = {each["name"]: str(each["value"]) for each in data.get("options", [])}
                file = find_attachment(interaction.client, data)
                answer = self._tavern.command(caller, data["name"], options, file)
            case discord.InteractionType.component:
                answer = self._tavern.press(caller, data["custom_id"])
            case discord.InteractionType.autocomplete:
                self._in_flight.start(self._complete(interaction, caller, data["options"]))
                return
            case _:
                return
        self._in_flight.start(self._deliver(interaction, caller, answer))

    async def _complete(
        self, interaction: discord.Interaction, caller: Caller, options: list[dict[str, Any]]
    ) -> None:
        try:
            [field] = [option for option in options if option.get("focused")]
            values = await self._tavern.suggest(caller, field["name"], field["value"])
            await interaction.response.autocomplete(choices(values))
        except Exception as error:
            log.warning("Could not complete an option on Discord: %s", one_line(error))

    async def _deliver(
        self, interaction: discord.Interaction, caller: Caller, answer: Answer
    ) -> None:
        # Started first, so that a vote counts even if Discord will not hear our answer.
        making = self._in_flight.start(answer.make())
        try:
            await interaction.response.defer(
                thinking=not answer.in_place, ephemeral=answer.discreet
            )
            reply = await making
            if answer.in_place and not reply.cards:
                await interaction.followup.send(render(reply)["content"], ephemeral=True)
            elif message := await _fill(interaction, reply, answer.in_place):
                address = Address(
                    message.channel.id, message.id, message.jump_url, interaction.token
                )
                await self._tavern.posted(caller.community, reply, address)
        except Exception as error:
            log.warning("Could not answer on Discord: %s", one_line(error))

    async def _publish_commands(self, client: discord.Client, application: discord.AppInfo) -> None:
        """Only when they have changed: Discord rations the creation of commands."""
        # Users may install it, unless the Developer Portal is known to allow servers alone.
        for_users = bool(
            application.user_integration_config or not application.guild_integration_config
        )
        commands: list[Any] = [command_payload(each, for_users) for each in self._tavern.commands]
        record = json.dumps({"application": application.id, "commands": commands}).encode()
        if not self._published.exists() or self._published.read_bytes() != record:
            await client.http.bulk_upsert_global_commands(application.id, commands)
            write_atomically(self._published, record)


def _caller(interaction: discord.Interaction) -> Caller:
    user, rights = interaction.user, interaction.permissions
    # Outside a server it is the player's own chat with the bot, unless others are present.
    shared_channel = interaction.context.private_channel and interaction.channel_id
    community = Community(Platform.DISCORD, interaction.guild_id or shared_channel or user.id)
    is_admin = rights.administrator or rights.manage_guild or rights.manage_messages
    return Caller(community, user.id, user.name, is_admin)


async def _fill(
    interaction: discord.Interaction, reply: Reply, in_place: bool
) -> discord.Message | None:
    try:
        return await interaction.edit_original_response(
            **render(reply), attachments=attachments(reply)
        )
    except discord.HTTPException as error:
        # AutoMod may block a text, and the player would see "thinking" for ever.
        log.warning("Discord refused a reply: %s", one_line(error))
        if in_place:  # the message that was pressed is still good
            await interaction.followup.send(spanish.faults.UNDELIVERABLE, ephemeral=True)
        else:
            await interaction.edit_original_response(**render(Reply(spanish.faults.UNDELIVERABLE)))
        return None
