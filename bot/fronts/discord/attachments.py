"""The file that was given to a slash command."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import discord
from aiohttp import ClientError

from bot import spanish
from bot.errors import RefusalError
from bot.messages import Attachment


def find_attachment(client: discord.Client, data: Mapping[str, Any]) -> Attachment | None:
    files = data.get("resolved", {}).get("attachments", {}).values()
    found = (Attachment(file["size"], partial(_download, client, file["url"])) for file in files)
    return next(found, None)


async def _download(client: discord.Client, url: str) -> bytes:
    try:
        return await client.http.get_from_cdn(url)
    except (discord.HTTPException, ClientError):
        raise RefusalError(spanish.recap.UNREADABLE) from None
