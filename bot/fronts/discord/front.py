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
from bot.fronts.discord.connection import NAME, invite_link, log_in, new_client
from bot.fronts.discord.render import command_payload, render
from bot.home import write_atomically
from bot.messages import Answer, Caller, Platform, Reply
from bot.settings import Settings
from bot.tavern import Tavern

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
        await self._publish_commands(client, application.id)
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
        player = interaction.user.id
        community = interaction.guild_id or interaction.channel_id or player
        caller = Caller(Platform.DISCORD, community, player)
        data = cast(dict[str, Any], interaction.data)
        match interaction.type:
            case discord.InteractionType.application_command:
                options = {each["name"]: str(each["value"]) for each in data.get("options", [])}
                answer = self._tavern.command(caller, data["name"], options)
            case discord.InteractionType.component:
                answer = self._tavern.press(caller, data["custom_id"])
            case _:
                return
        self._in_flight.start(self._deliver(interaction, answer))

    async def _deliver(self, interaction: discord.Interaction, answer: Answer) -> None:
        # Started first, so that a vote counts even if Discord will not hear our answer.
        reply = self._in_flight.start(answer.make())
        try:
            await interaction.response.defer(thinking=True, ephemeral=answer.discreet)
            try:
                await interaction.edit_original_response(**render(await reply))
            except discord.HTTPException as error:
                # AutoMod may block a text, and the player would see "thinking" for ever.
                log.warning("Discord refused a reply: %s", one_line(error))
                await interaction.edit_original_response(
                    **render(Reply(spanish.faults.UNDELIVERABLE))
                )
        except Exception as error:
            log.warning("Could not answer on Discord: %s", one_line(error))

    async def _publish_commands(self, client: discord.Client, application_id: int) -> None:
        """Only when they have changed: Discord rations the creation of commands."""
        commands: list[Any] = [command_payload(command) for command in self._tavern.commands]
        record = json.dumps({"application": application_id, "commands": commands}).encode()
        if not self._published.exists() or self._published.read_bytes() != record:
            await client.http.bulk_upsert_global_commands(application_id, commands)
            write_atomically(self._published, record)
