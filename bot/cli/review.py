"""`taberna review`: every community's queue, in a terminal. It is safe to run beside the bot."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from bot.errors import FatalError
from bot.fronts.console.screen import escape
from bot.home import Home, read_key
from bot.store.cases import OPERATOR, Case, Cases, Decision
from bot.store.database import explained, open_database
from bot.store.vault import Vault

T = TypeVar("T")

LOG_LENGTH = 20
PROMPT = "[a]pprove, [r]emove, [s]kip or [q]uit? "
DECISIONS = {"approve": Decision.APPROVED, "remove": Decision.REMOVED}
ANSWERS = (*DECISIONS, "skip", "quit")


class Desk:
    def __init__(self, home: Home) -> None:
        self._database = home.existing_database()
        self._vault = Vault(read_key(home.key))

    def review(self) -> None:
        for case in self._pending():
            print(_card(case), flush=True)
            answer = _ask()
            if answer == "quit":
                break
            if answer in DECISIONS:
                self._decide(case.text_id, DECISIONS[answer])
        print(f"Waiting: {self._consult(Cases.count_pending)}")

    def print_pending(self) -> None:
        for case in self._pending():
            print(_card(case))

    def print_log(self) -> None:
        for case in self._consult(lambda cases: cases.decided(limit=LOG_LENGTH)):
            print(_card(case))

    def undo(self, text_id: int) -> None:
        async def reopen(cases: Cases) -> bool:
            case = await cases.find(text_id)
            return bool(case and case.ruling and await cases.undo(OPERATOR, case.ruling.id))

        if not self._consult(reopen):
            raise FatalError(f"Text {text_id} has no verdict to undo")
        print(f"Text {text_id} is back in the queue")

    def _decide(self, text_id: int, decision: Decision) -> None:
        if self._consult(lambda cases: cases.decide(OPERATOR, text_id, decision)):
            print(f"{decision.capitalize()}. To undo: taberna review --undo {text_id}\n")
        else:
            print("Someone else decided first.\n")

    def _pending(self) -> Iterator[Case]:
        """One at a time, as moderators in the chats may be at work too."""
        after = 0
        while found := self._consult(partial(Cases.pending, limit=1, after=after)):
            yield found[0]
            after = found[0].text_id

    def _consult(self, question: Callable[[Cases], Awaitable[T]]) -> T:
        """Nothing stays open while a person thinks."""

        async def ask() -> T:
            async with open_database(self._database) as database:
                return await question(Cases(database, self._vault, time.time))

        with explained(f"Cannot use the database {self._database}"):
            return asyncio.run(ask())


def _ask() -> str:
    while True:
        print(PROMPT, end="", file=sys.stderr, flush=True)
        typed = (sys.stdin.readline() or "quit").strip().lower()
        for answer in ANSWERS:
            if typed in {answer, answer[0]}:
                return answer


def _card(case: Case) -> str:
    order, ruling = case.order, case.ruling
    asked = [f"/{order.kind}", *order.themes, order.tone, order.prefix and f"«{order.prefix}»"]
    causes = [case.was_held_back and "held back", case.reports and f"reports: {case.reports}"]
    fields = {
        "Name": case.text.name,
        "Text": case.text.text,
        "Asked": " ".join(filter(None, asked)),
        "Flagged": ", ".join([_when(case.opened_at), *(cause for cause in causes if cause)]),
        "Matched": ", ".join(case.matched),
        "Model": case.text.model,
        "Link": case.link,
        "Verdict": ruling
        and f"{ruling.decision} by {ruling.moderator or '(forgotten)'}, {_when(ruling.decided_at)}",
        "Warning": case.is_stuck and "the platform forbade editing its message",
    }
    heading = f"Text {case.text_id}, {case.status} on {case.community.platform} {case.community.id}"
    lines = [f"  {label:<9}{value}" for label, value in fields.items() if value]
    return "".join(f"{escape(' '.join(line.splitlines()))}\n" for line in [heading, *lines])


def _when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"
