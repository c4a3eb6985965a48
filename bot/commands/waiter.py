"""Takes orders to the kitchen under a community's rules, and brings back nothing it has had."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import replace

from bot.commands.screening import is_fit, vet
from bot.messages import Caller, Community
from bot.serving import Kitchen
from bot.store.history import History
from bot.store.houses import Houses
from bot.store.ledger import Request
from bot.throttle import Throttle
from model.orders import Avoid, Delivery, HeldBack, Order, Text

TRIES = 4
# Longer than a text takes to get from the kitchen into the database.
CLAIM_SECONDS = 20


class Waiter:
    def __init__(
        self, kitchen: Kitchen, history: History, houses: Houses, clock: Callable[[], float]
    ) -> None:
        self._kitchen = kitchen
        self._history = history
        self._houses = houses
        self._claims = Throttle(CLAIM_SECONDS, clock)

    def vet(self, caller: Caller, order: Order) -> Order:
        """The order under the caller's house rules. Raises RefusalError if it breaks them."""
        return vet(self._kitchen.screen, order, self._houses.of(caller.community).rules)

    def may_serve(self, caller: Caller, text: Text) -> bool:
        return is_fit(self._kitchen.screen, text, self._houses.of(caller.community).rules)

    async def recall(self, caller: Caller, kinds: Collection[str]) -> dict[str, Avoid]:
        """What the community has had of each kind, read once for several orders."""
        return await self._history.recall(caller.community, kinds)

    async def fetch(self, caller: Caller, order: Order, had: Avoid | None = None) -> Delivery:
        """Takes a vetted order, and what `recall` gave for it. Raises what the kitchen does."""
        community = caller.community
        had = had or (await self.recall(caller, [order.kind]))[order.kind]
        avoid = Avoid(
            names=had.names | order.avoid.names,
            ideas=had.ideas | order.avoid.ideas,
            bases=order.avoid.bases,
        )
        texts: list[Text] = []
        held_back: list[HeldBack] = []
        for _ in range(TRIES):
            rest = order.model_copy(update={"count": order.count - len(texts), "avoid": avoid})
            delivery = await self._kitchen.write(rest, (caller.platform, caller.player))
            unheard = await self._history.with_new_names(community, delivery.texts)
            fresh = [text for text in unheard if self._claim(community, text, avoid)]
            texts += fresh
            held_back += delivery.held_back
            if len(fresh) == len(delivery.texts):
                break
            avoid = avoid.adding(delivery.texts)
        # When nothing narrows its choice, the model repeats an idea only if none is left.
        is_free = not (order.themes or order.prefix or order.base)
        if is_free and any(text.idea in had.ideas for text in texts):
            await self._history.forget_ideas(community, order.kind, order.tone)
        return Delivery(texts=texts, held_back=held_back)

    def _claim(self, community: Community, text: Text, avoid: Avoid) -> bool:
        """Orders that are written side by side know nothing of each other. The first one wins."""
        claims: list[Hashable] = [(community, text.name)]
        if text.idea and text.idea not in avoid.ideas:
            claims.append((community, text.kind, text.idea))
        return self._claims.admit(dict.fromkeys(claims, 1))


def seated_at(request: Request, caller: Caller) -> Caller:
    """The caller back where a secret was asked, though they press its buttons in private."""
    if request.community == caller.community:
        return replace(caller, thread=caller.thread or request.thread)
    return Caller(request.community, caller.player, caller.name, thread=request.thread)
