"""Lines in, replies out."""

import asyncio
import re
import sys
from collections.abc import AsyncIterator
from functools import partial
from itertools import chain, count
from pathlib import Path

from rich.console import Console

from bot import spanish
from bot.commands.guessing import closest
from bot.commands.words import find_ordered_kind
from bot.concurrency import InFlight
from bot.fronts.console.attachments import find_attachment
from bot.fronts.console.keyboard import piped_lines, prompted_lines
from bot.fronts.console.screen import Screen, keys_for
from bot.messages import Action, Answer, Button, File, Reply
from bot.store.cases import OPERATOR
from bot.tavern import Tavern
from model.files import write_atomically
from model.words import fold

# Keyboards follow an emoji with a variation selector or a skin tone.
_EMOJI_MODIFIERS = "\ufe0f\U0001f3fb-\U0001f3ff"
_PRESS = re.compile(
    rf"/?(?P<key>\D+?)[{_EMOJI_MODIFIERS}]*"
    rf"(?:(?: (?:{spanish.console.BEFORE_NUMBER}))?\s*(?P<number>\d{{1,9}}))?"
)


class ConsoleFront:
    def __init__(self, tavern: Tavern, history: Path) -> None:
        self._tavern = tavern
        self._history = history
        self._screen = Screen(Console(), Console(stderr=True))
        self._actions = {
            fold(key): action
            for action in tavern.actions
            for key in (action.emoji, action.shortcut)
        }
        self._actions |= spanish.console.PHRASES
        self._is_interactive = sys.stdin.isatty()
        self._buttons: dict[str, list[Button]] = {}  # by shortcut
        self._in_flight = InFlight()

    async def listen(self) -> None:
        if not self._is_interactive:
            await self._converse(piped_lines())
            return
        self._screen.greet(self._tavern.commands[0].name)
        await self._converse(prompted_lines(self._tavern.commands, self._history))
        self._screen.say_goodbye()

    async def close(self) -> None:
        await self._in_flight.finish()

    async def _converse(self, lines: AsyncIterator[str]) -> None:
        async for typed in lines:
            line = typed.strip()
            if fold(line).removeprefix("/") == spanish.console.EXIT:
                return
            if line:
                delivery = self._in_flight.start(self._deliver(self._route(line)))
                # A person who presses Ctrl-C has stopped waiting; a script is owed its answer.
                await (delivery if self._is_interactive else asyncio.shield(delivery))

    def _route(self, line: str) -> Answer:
        press = _PRESS.fullmatch(line)
        if press and (action := self._actions.get(fold(press["key"]))):
            return self._press(action, int(press["number"]) if press["number"] else None)
        if kind := find_ordered_kind(line):
            return self._tavern.command(OPERATOR, kind, line)
        name, *arguments = line.split(maxsplit=1)
        name = name.strip("/:")
        shortcuts = filter(str.isalpha, self._buttons)
        if not self._tavern.is_addressed(name) and (guess := closest(name, shortcuts)):
            return Answer.aside(Reply(spanish.faults.GUESS.format(guess=guess)))
        typed = "".join(arguments)
        return self._tavern.command(OPERATOR, name, typed, find_attachment(typed))

    def _press(self, action: Action, number: int | None) -> Answer:
        """Press a button of the last reply that had any of its kind."""
        buttons = self._buttons.get(action.shortcut, [])
        if number is not None and any(button.action.asks_which for button in buttons):
            return Answer(partial(self._pick, buttons[0], number))
        for button in buttons:
            is_only = len(buttons) == 1 and number in (None, button.number or 1)
            if is_only or button.number == number:
                return self._tavern.press(OPERATOR, button.data)
        if not buttons:
            hint = spanish.console.NO_BUTTONS
        elif len(buttons) == 1:
            hint = spanish.console.NO_NUMBER.format(shortcut=action.shortcut)
        else:
            least, *_, most = sorted(button.number or 0 for button in buttons)
            example = keys_for(buttons[0])
            hint = spanish.console.WHICH_CARD.format(least=least, most=most, example=example)
        return Answer.aside(Reply(hint))

    async def _pick(self, asker: Button, number: int) -> Reply:
        """Spare the player a question that they have answered already."""
        question = await self._tavern.press(OPERATOR, asker.data).make()
        self._remember(question)
        return await self._press(asker.action, number).make() if question.buttons else question

    async def _deliver(self, answer: Answer) -> None:
        with self._screen.waiting():
            reply = await answer.make()
        self._screen.show(reply)
        if reply.file:
            self._screen.show(Reply(_save(reply.file)))
        self._remember(reply)

    def _remember(self, reply: Reply) -> None:
        # Nothing is deleted on a question that was asked some lines ago.
        self._buttons.pop(spanish.collection.CONFIRM.shortcut, None)
        buttons = [button for row in reply.buttons for button in row]
        for shortcut in {button.action.shortcut for button in buttons}:
            self._buttons[shortcut] = [each for each in buttons if each.action.shortcut == shortcut]


def _save(file: File) -> str:
    """In the current folder, under a name that is free. Returns what to tell the player."""
    wanted = Path(file.name)
    names = chain([wanted], (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2)))
    path = next(name for name in names if not name.exists()).absolute()
    try:
        write_atomically(path, file.content)
    except OSError:
        return spanish.console.NOT_SAVED.format(path=path)
    return spanish.console.SAVED.format(path=path)
