"""Telegram's chats: their admins, cards for the moderators, and edits of what was posted."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from telegram import Bot, ChatMember, ChatMemberRestricted, InputMediaDocument, Message
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot import spanish
from bot.errors import RefusalError, one_line
from bot.fronts.telegram.render import render
from bot.hosts import Address, ForbiddenError
from bot.messages import Caller, Reply

log = logging.getLogger(__name__)

_ADMINS = {ChatMember.OWNER, ChatMember.ADMINISTRATOR}
_NOTHING_TO_EDIT = ("message is not modified", "message to edit not found")


class TelegramHost:
    def __init__(self, bot: Bot, on_move: Callable[[int, int], Awaitable[None]]) -> None:
        self._bot = bot
        self._on_move = on_move

    async def send(self, chat: int, reply: Reply, **options: Any) -> Message:
        """Follows a group that has become a supergroup."""
        try:
            return await self._send(chat, reply, **options)
        except ChatMigrated as moved:
            await self._on_move(chat, moved.new_chat_id)
            return await self._send(moved.new_chat_id, reply)

    async def is_admin(self, player: int, community: int) -> bool:
        member = await self._find_member(player, community)
        return member is not None and member.status in _ADMINS

    async def may_speak(self, player: int, community: int) -> bool:
        member = await self._find_member(player, community)
        if isinstance(member, ChatMemberRestricted):
            return member.is_member and member.can_send_messages
        return member is not None and member.status in {*_ADMINS, ChatMember.MEMBER}

    async def check_desk(self, caller: Caller, desk: int) -> None:
        if caller.is_anonymous:
            raise RefusalError(spanish.faults.ANONYMOUS)
        if desk == caller.community.id:
            raise RefusalError(spanish.settings.DESK_IS_PUBLIC)
        if desk != caller.player and not await self.is_admin(caller.player, desk):
            raise RefusalError(spanish.settings.DESK_IS_FOREIGN)
        try:
            greeting = await self.send(desk, spanish.settings.DESK_GREETING)
        except (BadRequest, Forbidden):
            raise RefusalError(spanish.settings.DESK_IS_SHUT) from None
        if desk != caller.player and greeting.chat.username:  # anyone can read such a group
            raise RefusalError(spanish.settings.DESK_IS_PUBLIC)

    async def send_to_desk(self, desk: int, reply: Reply) -> Address:
        try:
            return address_of(await self.send(desk, reply))
        except (BadRequest, Forbidden) as error:
            raise ForbiddenError(one_line(error)) from None

    async def edit(self, address: Address, reply: Reply) -> None:
        try:
            if file := reply.file:
                media = InputMediaDocument(file.content, filename=file.name)
                await self._bot.edit_message_media(media, address.chat, address.message)
            else:
                await self._bot.edit_message_text(
                    chat_id=address.chat, message_id=address.message, **render(reply)
                )
        except (BadRequest, Forbidden, ChatMigrated) as error:
            if not any(phrase in error.message.lower() for phrase in _NOTHING_TO_EDIT):
                raise ForbiddenError(one_line(error)) from None

    async def _send(self, chat: int, reply: Reply, **options: Any) -> Message:
        # Even a picture goes as a document, since Telegram shrinks a photo too much to print.
        if reply.file and reply.is_bare_file:
            file = reply.file
            return await self._bot.send_document(chat, file.content, filename=file.name, **options)
        return await self._bot.send_message(chat, **render(reply), **options)

    async def _find_member(self, player: int, community: int) -> ChatMember | None:
        if community > 0:  # a private chat
            return None
        try:
            return await self._bot.get_chat_member(community, player)
        except (BadRequest, Forbidden, ChatMigrated):
            return None
        except TelegramError as error:
            log.warning("Could not look up a member on Telegram: %s", one_line(error))
            raise RefusalError(spanish.review.RIGHTS_UNKNOWN) from None


def address_of(message: Message) -> Address:
    return Address(message.chat_id, message.message_id, message.link or "")
