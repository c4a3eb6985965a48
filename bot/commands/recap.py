"""/resumen. The notes and their recap pass through memory, and are never stored."""

from dataclasses import dataclass, field
from functools import partial

from bot import spanish
from bot.commands.definition import Command, Feature, Option
from bot.commands.quotas import Quotas
from bot.errors import RefusalError
from bot.messages import Answer, Arguments, Attachment, Caller, Card, Reply
from bot.serving import Kitchen
from bot.serving.scribe import Scribe
from bot.store.houses import Houses
from model.recap.notes import MAX_BYTES, Fault

TEXT = Option(spanish.recap.TEXT, spanish.recap.TEXT_SUMMARY)
FILE = Option(spanish.recap.FILE, spanish.recap.FILE_SUMMARY, is_file=True)


@dataclass(frozen=True)
class Chronicler:
    kitchen: Kitchen
    houses: Houses
    quotas: Quotas
    scribe: Scribe = field(default_factory=Scribe)

    def feature(self) -> Feature:
        name, summary = spanish.recap.COMMAND, spanish.recap.SUMMARY
        command = Command(name, summary, self._pasted, (TEXT, FILE), handle_file=self._attached)
        return Feature([command])

    def _pasted(self, caller: Caller, arguments: Arguments) -> Answer:
        if isinstance(arguments, str):
            notes = arguments.strip().removeprefix(f"{TEXT.name}:")
        else:
            notes = arguments.get(TEXT.name, "")
        if not notes:
            raise RefusalError(spanish.recap.FAULTS[Fault.EMPTY])
        return self._accept(caller, Attachment.of(notes))

    def _attached(self, caller: Caller, arguments: Arguments, notes: Attachment) -> Answer:
        if not isinstance(arguments, str) and TEXT.name in arguments:
            raise RefusalError(spanish.recap.TEXT_OR_FILE)
        return self._accept(caller, notes)

    def _accept(self, caller: Caller, notes: Attachment) -> Answer:
        if notes.size > MAX_BYTES:
            raise RefusalError(spanish.recap.FAULTS[Fault.TOO_LONG])
        self.quotas.spend(caller)
        return Answer(partial(self._serve, caller, notes))

    async def _serve(self, caller: Caller, notes: Attachment) -> Reply:
        rules, customer = self.houses.of(caller.community).rules, (caller.platform, caller.player)
        recap = await self.scribe.recap(notes.fetch, self.kitchen.bundle, rules, customer)
        if recap.fault:
            raise RefusalError(spanish.recap.FAULTS[recap.fault])
        if not recap.text:
            raise RefusalError(spanish.recap.ALL_WITHHELD)
        card = Card(spanish.recap.TITLE, recap.text, spanish.recap.NOTE)
        return Reply(spanish.recap.WITHHELD if recap.withheld else "", (card,))
