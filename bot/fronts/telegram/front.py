"""Updates in, replies out."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from pydantic import SecretStr
from telegram import (
    CallbackQuery,
    InlineQuery,
    MaybeInaccessibleMessage,
    Message,
    ReplyParameters,
    Update,
)
from telegram.error import BadRequest, Forbidden, RetryAfter, TelegramError

from bot import spanish
from bot.commands.words import find_ordered_kind
from bot.concurrency import InFlight
from bot.errors import one_line
from bot.fronts.telegram.attachments import find_attachment
from bot.fronts.telegram.connection import NAME, invite_link, new_bot, token_checked
from bot.fronts.telegram.host import TelegramHost, address_of
from bot.fronts.telegram.intake import choose_intake
from bot.fronts.telegram.render import render_samples, render_toast
from bot.hosts import Address, ForbiddenError
from bot.messages import Caller, Community, Platform, Reply
from bot.settings import Settings
from bot.tavern import Tavern

log = logging.getLogger(__name__)
T = TypeVar("T")

# Edited messages are left out: editing a command must not order a second drink.
UPDATE_TYPES = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.INLINE_QUERY)
# Telegram keeps commands for a day while the bot is down; by then the table has moved on.
STALE_SECONDS = 600
# A group's flood limit is counted by the minute.
FLOOD_PATIENCE_SECONDS = 90

_COMMAND = re.compile(r"/(?P<name>\w+)(?:@(?P<bot>\w+))?(?P<arguments>.*)", re.DOTALL)


class TelegramFront:
    name = NAME

    def __init__(
        self, tavern: Tavern, settings: Settings, token: SecretStr, clock: Callable[[], float]
    ) -> None:
        self._tavern = tavern
        self._clock = clock
        self._bot = new_bot(settings, token)
        self._host = TelegramHost(self._bot, self._on_move)
        self._in_flight = InFlight()
        self._is_set_up = False
        self._intake = choose_intake(self._bot, settings, UPDATE_TYPES)

    async def listen(self) -> None:
        with token_checked():
            if not self._is_set_up:
                await self._set_up()
            await self._intake.receive(lambda update: self._in_flight.start(self._handle(update)))

    async def close(self) -> None:
        await self._in_flight.finish()
        await self._intake.close()
        await self._bot.shutdown()

    async def _set_up(self) -> None:
        await self._bot.initialize()
        await self._intake.set_up()
        await self._bot.set_my_commands(
            [(command.name, command.summary) for command in self._tavern.commands]
        )
        self._is_set_up = True
        self._tavern.connect(Platform.TELEGRAM, self._host)
        log.info("Telegram: serving as %s; add it with %s", self._bot.name, invite_link(self._bot))

    async def _handle(self, update: Update) -> None:
        try:
            if update.message:
                await self._on_message(update.message)
            elif update.callback_query:
                await self._on_press(update.callback_query)
            elif update.inline_query:
                await self._on_inline_query(update.inline_query)
        except (TelegramError, ForbiddenError) as error:
            log.warning("Could not answer on Telegram: %s", one_line(error))

    async def _on_message(self, message: Message) -> None:
        if message.migrate_to_chat_id:
            await self._on_move(message.chat_id, message.migrate_to_chat_id)
        elif message.migrate_from_chat_id:
            await self._on_move(message.migrate_from_chat_id, message.chat_id)
        caller = _sender(message)
        if not caller or self._clock() - message.date.timestamp() > STALE_SECONDS:
            return
        command = _COMMAND.fullmatch(message.text or message.caption or "")
        if command and self._is_for_us(command, caller.is_alone):
            file = find_attachment(message, command["arguments"])
            answer = self._tavern.command(caller, command["name"], command["arguments"], file)
            reply = await answer.make()
            if reply.private and not caller.is_alone:
                reply = await self._whisper(caller, reply)
            place = _place(message, quote=not caller.is_alone)
            await self._post(caller, message.chat_id, reply, place, patient=not answer.expendable)
        elif caller.is_alone and message.text and not command:
            kind = find_ordered_kind(message.text) or ""
            reply = await self._tavern.command(caller, kind, message.text).make()
            await self._post(caller, message.chat_id, reply, {})

    async def _on_move(self, old: int, new: int) -> None:
        await self._tavern.moved(_chat(old), _chat(new))

    def _is_for_us(self, command: re.Match[str], is_private: bool) -> bool:
        if command["bot"]:
            return command["bot"].lower() == self._bot.username.lower()
        return is_private or self._tavern.is_addressed(command["name"])

    async def _on_press(self, query: CallbackQuery) -> None:
        if not query.message:
            await _acknowledge(query, Reply(spanish.faults.UNKNOWN_BUTTON))
            return
        chat, user = query.message.chat.id, query.from_user
        caller = Caller(_chat(chat), user.id, user.full_name, thread=_topic(query.message))
        answer = self._tavern.press(caller, query.data or "")
        if not answer.discreet:
            reply, _ = await asyncio.gather(answer.make(), _acknowledge(query, Reply()))
            if reply.audience and reply.audience.community != caller.community:
                reply = await self._announce(reply.audience, reply)
            await self._post(caller, chat, reply, _place(query.message))
            return
        # A discreet reply's text is a toast; its cards need a message.
        reply = await answer.make()
        if reply.private and not caller.is_alone:
            reply = await self._whisper(caller, reply)
        await _acknowledge(query, reply)
        # In private the text stays with its cards too: it may say that they are secret.
        rest = reply if reply.private else replace(reply, text="")
        if reply.cards and answer.in_place:
            pressed = Address(chat, query.message.message_id)
            await _outwait_flood_control(lambda: self._host.edit(pressed, rest))
        elif reply.cards or reply.file:
            await self._post(caller, chat, rest, _place(query.message))

    async def _on_inline_query(self, query: InlineQuery) -> None:
        """Telegram does not say in which chat the player is, so their own chat's rules hold."""
        player = query.from_user.id
        cards = self._tavern.sample(Caller(_chat(player), player), query.query)
        await query.answer(**render_samples(cards))

    async def _announce(self, audience: Caller, reply: Reply) -> Reply:
        """Post a reply in a group. Returns what to say in the chat where it was asked for."""
        place = {"message_thread_id": audience.thread}
        try:
            await self._post(audience, audience.community.id, reply, place)
        except (Forbidden, BadRequest):
            return Reply(spanish.faults.UNDELIVERABLE)
        return Reply(spanish.orders.REVEALED_THERE)

    async def _whisper(self, caller: Caller, reply: Reply) -> Reply:
        """Send a reply to the caller's private chat. Returns what to say where they asked."""
        if caller.is_anonymous:
            return Reply(spanish.faults.ANONYMOUS)
        try:
            await self._post(caller, caller.player, reply, {})
        except (Forbidden, BadRequest):  # a bot may not open a chat
            return Reply(spanish.faults.OPEN_PRIVATE_CHAT)
        return Reply(spanish.faults.SENT_PRIVATELY)

    async def _post(
        self, caller: Caller, chat: int, reply: Reply, place: dict[str, Any], patient: bool = True
    ) -> None:
        send = partial(self._host.send, chat, reply, **place)
        message = await (_outwait_flood_control(send) if patient else send())
        # The group may have changed its id on the way.
        community = _chat(message.chat_id) if chat == caller.community.id else caller.community
        await self._tavern.posted(community, reply, address_of(message))
        if (file := reply.file) and not reply.is_bare_file:
            await _outwait_flood_control(
                lambda: message.chat.send_document(
                    file.content, filename=file.name, **_place(message)
                )
            )


def _chat(chat: int) -> Community:
    return Community(Platform.TELEGRAM, chat)


def _sender(message: Message) -> Caller | None:
    chat = _chat(message.chat_id)
    # Anonymous admins and channels all share one placeholder user. Only an admin of a group can
    # speak as that group.
    if mask := message.sender_chat:
        return Caller(chat, mask.id, is_admin=mask.id == chat.id, is_anonymous=True)
    user = message.from_user
    return Caller(chat, user.id, user.full_name, thread=_topic(message)) if user else None


def _place(origin: MaybeInaccessibleMessage, quote: bool = False) -> dict[str, Any]:
    """The arguments that put a message beside another."""
    quoted = ReplyParameters(origin.message_id, allow_sending_without_reply=True)
    return {
        "message_thread_id": _topic(origin),
        "reply_parameters": quoted if quote else None,
    }


def _topic(message: MaybeInaccessibleMessage) -> int | None:
    # A reply in a forum's General topic has a thread id too, which Telegram would refuse.
    if isinstance(message, Message) and message.is_topic_message:
        return message.message_thread_id
    return None


async def _acknowledge(query: CallbackQuery, reply: Reply) -> None:
    """Show a toast. It may come too late, and the press has had its effect all the same."""
    try:
        await query.answer(render_toast(reply) or None)
    except TelegramError as error:
        log.info("Could not acknowledge a press on Telegram: %s", one_line(error))


async def _outwait_flood_control(send: Callable[[], Awaitable[T]]) -> T:
    """Only this message waits, so other chats are not delayed."""
    patience: float = FLOOD_PATIENCE_SECONDS
    while True:
        try:
            return await send()
        except RetryAfter as error:
            wait = error.retry_after
            seconds = max(1, wait.total_seconds() if isinstance(wait, timedelta) else wait)
            patience -= seconds
            if patience < 0:
                raise
            await asyncio.sleep(seconds)
