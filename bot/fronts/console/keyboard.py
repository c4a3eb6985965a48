"""Lines of input: from a prompt with history and completion, or from a pipe."""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncIterator, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from bot import spanish
from bot.commands.definition import Command
from bot.commands.guessing import closest
from model.files import create_private
from model.words import fold


class CommandCompleter(Completer):
    def __init__(self, commands: Sequence[Command]) -> None:
        self._commands = {command.name: command for command in commands}

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        *earlier, word = document.text_before_cursor.lstrip().split(" ")
        if not word and not complete_event.completion_requested:
            return
        offers = self._arguments(earlier[0]) if earlier else self._names()
        for offer, summary in offers.items():
            if fold(offer.lstrip("/")).startswith(fold(word.lstrip("/"))):
                yield Completion(offer, -len(word), display_meta=summary)

    def _names(self) -> dict[str, str]:
        names = {f"/{name}": command.summary for name, command in self._commands.items()}
        return names | {f"/{spanish.console.EXIT}": spanish.console.EXIT_SUMMARY}

    def _arguments(self, name: str) -> dict[str, str]:
        command = self._commands.get(fold(name.lstrip("/")))
        return {
            f"{option.name}:{choice}": option.summary
            for option in (command.options if command else ())
            for choice in option.choices or ("",)
        }


class DiscreetHistory(FileHistory):
    """Leaves out the commands that take a file, since its contents may be pasted instead."""

    def __init__(self, path: Path, commands: Sequence[Command]) -> None:
        super().__init__(path)
        self._unsaved = {command.name for command in commands if command.handle_file}

    def store_string(self, string: str) -> None:
        name = "".join(string.split(maxsplit=1)[:1])
        if not closest(name.removeprefix("/"), self._unsaved):
            super().store_string(string)


async def prompted_lines(commands: Sequence[Command], history: Path) -> AsyncIterator[str]:
    create_private(history)
    session = PromptSession[str](
        [("bold ansiyellow", spanish.console.PROMPT)],
        history=DiscreetHistory(history, commands),
        auto_suggest=AutoSuggestFromHistory(),
        completer=CommandCompleter(commands),
        reserve_space_for_menu=len(commands) + 1,
    )
    while True:
        try:
            yield await session.prompt_async(handle_sigint=False, set_exception_handler=False)
        except (EOFError, KeyboardInterrupt):
            return


async def piped_lines() -> AsyncIterator[str]:
    # Not sys.stdin: Python could not shut down while a thread held its lock.
    pipe = os.fdopen(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)
    while line := await _read_line(pipe):
        yield line


def _read_line(pipe: TextIO) -> asyncio.Future[str]:
    """On a daemon thread, since an executor's would keep the program open on a silent pipe."""
    line: Future[str] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        try:
            line.set_result(pipe.readline())
        except OSError as error:
            line.set_exception(error)

    threading.Thread(target=read, daemon=True).start()
    return asyncio.wrap_future(line)
