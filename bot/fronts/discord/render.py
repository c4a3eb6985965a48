"""Replies and commands in Discord's terms."""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any, TypedDict

import discord

from bot.commands.definition import Command, Option
from bot.fronts.fitting import fit
from bot.messages import Card, Reply

MAX_CONTENT = 2000
MAX_CHOICE = 100
MAX_TITLE = 256
MAX_DESCRIPTION = 4096
MAX_EMBEDS_TOTAL = 6000

# Markup anywhere, the colon of a link or an :emoji:, and what opens a list. The library's own
# `escape_markdown` lets links and mentions through.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=//|\w+:)|^ *-|^ *\d+\.", re.MULTILINE)


class Message(TypedDict):
    content: str
    embeds: list[discord.Embed]
    view: discord.ui.View


def escape(text: str) -> str:
    return _MARKUP.sub(lambda markup: f"{markup[0][:-1]}\\{markup[0][-1]}", text)


def render(reply: Reply) -> Message:
    reply = fit(reply, _fits)
    return Message(content=escape(reply.text), embeds=_embeds(reply), view=_view(reply))


def attachments(reply: Reply) -> list[discord.File]:
    return [discord.File(BytesIO(reply.file.content), reply.file.name)] if reply.file else []


def choices(values: Sequence[str]) -> list[discord.app_commands.Choice[str]]:
    fitting = (value for value in values if len(value) <= MAX_CHOICE)
    return [discord.app_commands.Choice(name=value, value=value) for value in fitting]


def command_payload(command: Command, for_users: bool) -> dict[str, Any]:
    """`for_users` offers it to those who install the application in their own account."""
    places = discord.app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=True
    )
    installs = discord.app_commands.AppInstallationType(guild=True, user=for_users)
    return {
        "type": discord.AppCommandType.chat_input.value,
        "name": command.name,
        "description": command.summary,
        "options": [_option_payload(option) for option in command.options],
        "contexts": places.to_array(),
        "integration_types": installs.to_array(),
    }


def _option_payload(option: Option) -> dict[str, Any]:
    types = discord.AppCommandOptionType
    payload: dict[str, Any] = {
        "type": (types.integer if option.numbers else types.string).value,
        "name": option.name,
        "description": option.summary,
    }
    if option.is_channel:
        payload |= {"type": types.channel.value, "channel_types": [discord.ChannelType.text.value]}
    if option.is_flag:
        payload["type"] = types.boolean.value
    if option.has_suggestions:
        payload["autocomplete"] = True
    if option.is_file:
        payload["type"] = types.attachment.value
    if option.numbers:
        payload |= {"min_value": option.numbers[0], "max_value": option.numbers[-1]}
    if option.choices:
        payload["choices"] = [{"name": choice, "value": choice} for choice in option.choices]
    return payload


def _fits(reply: Reply) -> bool:
    embeds = _embeds(reply)
    return (
        len(escape(reply.text)) <= MAX_CONTENT
        and sum(map(len, embeds)) <= MAX_EMBEDS_TOTAL
        and all(len(embed.title or "") <= MAX_TITLE for embed in embeds)
        and all(len(embed.description or "") <= MAX_DESCRIPTION for embed in embeds)
    )


def _embeds(reply: Reply) -> list[discord.Embed]:
    return [_embed(card) for card in reply.cards]


def _embed(card: Card) -> discord.Embed:
    embed = discord.Embed(
        title=escape(card.title),
        description=escape(card.body),
        colour=card.colour,
        url=card.link or None,
    )
    return embed.set_footer(text=card.note) if card.note else embed


def _view(reply: Reply) -> discord.ui.View:
    view = discord.ui.View()
    for row, buttons in enumerate(reply.buttons):
        for button in buttons:
            view.add_item(discord.ui.Button(label=button.label, custom_id=button.data, row=row))
    # The library keeps no stopped view, so nothing expires: presses are routed by their data.
    view.stop()
    return view
