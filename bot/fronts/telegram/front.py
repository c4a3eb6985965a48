"""Updates in, replies out."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from datetime import timedelta

from pydantic import SecretStr
from telegram import CallbackQuery, MaybeInaccessibleMessage, Message, ReplyParameters, Update
from telegram.constants import ChatType, ParseMode
from telegram.error import RetryAfter, TelegramError

from bot import spanish
from bot.concurrency import InFlight
from bot.errors import one_line
from bot.fronts.telegram.connection import NAME, invite_link, new_bot, token_checked
from bot.fronts.telegram.intake import choose_intake
from bot.fronts.telegram.render import render_html, render_keyboard, render_toast
from bot.messages import Caller, Platform, Reply
from bot.settings import Settings
from bot.tavern import Tavern

log = logging.getLogger(__name__)

# Edited messages are left out: editing a command must not order a second drink.
UPDATE_TYPES = (Update.MESSAGE, Update.CALLBACK_QUERY)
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
        log.info("Telegram: serving as %s; add it with %s", self._bot.name, invite_link(self._bot))

    async def _handle(self, update: Update) -> None:
        try:
            if update.message:
                await self._on_message(update.message)
            elif update.callback_query:
                await self._on_press(update.callback_query)
        except TelegramError as error:
            log.warning("Could not answer on Telegram: %s", one_line(error))

    async def _on_message(self, message: Message) -> None:
        # Anonymous admins and channels all share one placeholder user.
        sender = message.sender_chat or message.from_user
        if not sender or self._clock() - message.date.timestamp() > STALE_SECONDS:
            return
        is_private = message.chat.type == ChatType.PRIVATE
        command = _COMMAND.fullmatch(message.text or "")
        if command and self._is_for_us(command, is_private):
            caller = Caller(Platform.TELEGRAM, message.chat_id, sender.id)
            answer = self._tavern.command(caller, command["name"], command["arguments"])
            await self._send(message, await answer.make(), quote=not is_private)
        elif is_private and message.text and not command:
            await self._send(message, Reply(spanish.faults.UNKNOWN_COMMAND))

    def _is_for_us(self, command: re.Match[str], is_private: bool) -> bool:
        if command["bot"]:
            return command["bot"].lower() == self._bot.username.lower()
        return is_private or self._tavern.has_command(command["name"])

    async def _on_press(self, query: CallbackQuery) -> None:
        if not query.message:
            await _acknowledge(query, Reply(spanish.faults.UNKNOWN_BUTTON))
            return
        caller = Caller(Platform.TELEGRAM, query.message.chat.id, query.from_user.id)
        answer = self._tavern.press(caller, query.data or "")
        if answer.discreet:
            await _acknowledge(query, await answer.make())
        else:
            reply, _ = await asyncio.gather(answer.make(), _acknowledge(query, Reply()))
            await self._send(query.message, reply)

    async def _send(
        self, origin: MaybeInaccessibleMessage, reply: Reply, quote: bool = False
    ) -> None:
        # A reply in a forum's General topic has a thread id too, which Telegram would refuse.
        topic = origin if isinstance(origin, Message) and origin.is_topic_message else None
        quoted = ReplyParameters(origin.message_id, allow_sending_without_reply=True)
        await _outwait_flood_control(
            lambda: self._bot.send_message(
                origin.chat.id,
                render_html(reply),
                parse_mode=ParseMode.HTML,
                reply_markup=render_keyboard(reply),
                message_thread_id=topic.message_thread_id if topic else None,
                reply_parameters=quoted if quote else None,
            )
        )


async def _acknowledge(query: CallbackQuery, reply: Reply) -> None:
    """Show a toast. It may come too late, and the press has had its effect all the same."""
    try:
        await query.answer(render_toast(reply) or None)
    except TelegramError as error:
        log.info("Could not acknowledge a press on Telegram: %s", one_line(error))


async def _outwait_flood_control(send: Callable[[], Awaitable[object]]) -> None:
    """Only this message waits, so other chats are not delayed."""
    patience: float = FLOOD_PATIENCE_SECONDS
    while True:
        try:
            await send()
        except RetryAfter as error:
            wait = error.retry_after
            seconds = max(1, wait.total_seconds() if isinstance(wait, timedelta) else wait)
            patience -= seconds
            if patience < 0:
                raise
            await asyncio.sleep(seconds)
        else:
            return
