"""/mejores."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from bot import spanish
from bot.commands import tray
from bot.commands.definition import Command, Feature, Option
from bot.commands.guessing import bad_choice
from bot.commands.named import read_lone
from bot.commands.quotas import Quotas
from bot.commands.screening import is_fit
from bot.commands.words import find_kind
from bot.messages import Answer, Arguments, Button, Caller, Card, Community, Live, Reply
from bot.serving import Kitchen
from bot.store.houses import Houses
from bot.store.ranking import Ranking, Rated

VIEW = "best"
PLACES = 5
# The rules of the house may have changed since these were served.
CANDIDATES = 20

KIND = Option(
    spanish.best.KIND,
    spanish.best.KIND_SUMMARY,
    choices=tuple(kind.name for kind in spanish.orders.KINDS),
)


@dataclass(frozen=True)
class Herald:
    kitchen: Kitchen
    ranking: Ranking
    houses: Houses
    quotas: Quotas

    def feature(self) -> Feature:
        command = Command(spanish.best.COMMAND, spanish.best.SUMMARY, self._ask, (KIND,))
        return Feature([command], views={VIEW: _withdraw})

    def _ask(self, caller: Caller, arguments: Arguments) -> Answer:
        typed = read_lone(arguments, KIND)
        if typed and not find_kind(typed):
            raise bad_choice(KIND, typed)
        self.quotas.spend(caller)
        return Answer(partial(self._announce, caller.community, find_kind(typed)))

    async def _announce(self, community: Community, kind: str | None) -> Reply:
        rules, screen = self.houses.of(community).rules, self.kitchen.screen
        candidates = await self.ranking.best(community, kind, CANDIDATES)
        fit = (each for each in candidates if is_fit(screen, each.text, rules))
        if not (best := dict(enumerate(islice(fit, PLACES), start=1))):
            return Reply(spanish.best.NONE_YET)
        actions = spanish.orders.LIKE, spanish.collection.KEEP
        return Reply(
            text=spanish.best.INTRO,
            cards=tuple(_card(place, rated) for place, rated in best.items()),
            buttons=tuple(
                tuple(Button(action, rated.text_id, place) for place, rated in best.items())
                for action in actions
            ),
            live=Live(VIEW, 0, tuple(rated.text_id for rated in best.values())),
        )


def _card(place: int, rated: Rated) -> Card:
    card = tray.text_card(rated.text, f"{place}. ")
    title = spanish.best.TITLE.format(title=card.title, likes=rated.likes, dislikes=rated.dislikes)
    return replace(card, title=title)


async def _withdraw(_: Community, __: int) -> Reply:
    return Reply(spanish.best.OUT_OF_DATE)
