"""/tabernero. Of what the player says, only the name of a thing that they order is stored."""

from collections import deque
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from bot import spanish
from bot.commands import tray
from bot.commands.definition import Command, Feature, Option
from bot.commands.describe import Describer
from bot.commands.named import read_lone
from bot.commands.quotas import Quotas
from bot.commands.screening import vet_text
from bot.errors import RefusalError
from bot.lexicon import read_lexicon
from bot.messages import Answer, Arguments, Caller, Community, Reply
from bot.serving import Kitchen
from bot.serving.ear import Ear
from bot.store.houses import Houses
from bot.store.ledger import Ledger
from bot.store.rows import CHATTER
from model.innkeeper.answers import Answers, Saying
from model.innkeeper.protocol import Heard
from model.innkeeper.wishes import read_wish
from model.orders import Decoding, Order, Text, Tone

LINE = Option(spanish.innkeeper.LINE, spanish.innkeeper.LINE_SUMMARY)
# Stands where a text has its bundle's id.
AUTHOR = "innkeeper"
# How many of his latest answers, in all communities together, he remembers having given.
MEMORY = 5000


@dataclass(frozen=True)
class Chatter:
    kitchen: Kitchen
    describer: Describer
    ledger: Ledger
    houses: Houses
    quotas: Quotas
    rng: Random
    _said: deque[tuple[Community, str]] = field(default_factory=lambda: deque(maxlen=MEMORY))
    _ear: Ear = field(default_factory=Ear)
    _answers: Answers = field(default_factory=Answers)

    def feature(self) -> Feature:
        command = Command(CHATTER, spanish.innkeeper.SUMMARY, self._hear, (LINE,))
        return Feature([command], chores=[self._ear.run])

    def _hear(self, caller: Caller, arguments: Arguments) -> Answer:
        line = read_lone(arguments, LINE)
        self.quotas.spend(caller)
        vet_text(self.kitchen.screen, line, self.houses.of(caller.community).rules)
        return Answer(partial(self._answer, caller, line))

    async def _answer(self, caller: Caller, line: str) -> Reply:
        heard = await self._ear.hear(line)
        saying = self._choose(caller, heard.intent)
        if saying.serves:
            return await self._serve(caller, heard, saying.serves, saying.text)
        text = Text(
            kind=CHATTER,
            name=spanish.innkeeper.NAME,
            text=saying.text,
            tone=Tone.COMIC,
            model=AUTHOR,
            plan={"intent": saying.intent},
            decoding=Decoding(),
        )
        return tray.draw(await self.ledger.record(caller, Order(kind=CHATTER), {1: (text, 0)}))

    def _choose(self, caller: Caller, intent: str) -> Saying:
        rules, screen = self.houses.of(caller.community).rules, self.kitchen.screen
        said = [text for community, text in self._said if community == caller.community]
        for saying in self._answers.ranked(intent, said, self.rng):
            if not screen.text(saying.text, rules).flagged:
                self._said.append((caller.community, saying.text))
                return saying
        raise RefusalError(spanish.innkeeper.SPEECHLESS)

    async def _serve(self, caller: Caller, heard: Heard, kind: str, answer: str) -> Reply:
        """An order like any other, with his words on top."""
        lexicon = await read_lexicon(self.kitchen.bundle)
        order = read_wish(heard, kind, lexicon.vocabulary)
        if set(heard.mended.split()) & set(spanish.options.SECRET_WORDS):
            raise RefusalError(spanish.innkeeper.NO_SECRETS.format(kind=order.kind))
        if order.kind not in self.kitchen.kinds:
            raise RefusalError(spanish.innkeeper.NONE_LEFT)
        reply = await self.describer.serve(caller, self.describer.waiter.vet(caller, order))
        serving = spanish.innkeeper.SERVING.format(answer=answer)
        return replace(reply, text=serving) if reply.cards else reply
