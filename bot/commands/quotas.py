"""How much one player, and one chat, may order."""

from collections.abc import Callable
from dataclasses import replace

from bot import spanish
from bot.errors import RefusalError
from bot.messages import Caller, Platform
from bot.store.houses import Houses
from bot.throttle import Throttle


class Quotas:
    def __init__(self, houses: Houses, clock: Callable[[], float]) -> None:
        self._houses = houses
        self._orders = Throttle(60, clock)

    def spend(self, caller: Caller) -> None:
        """Raises RefusalError, at no cost to either quota, if one of them is used up."""
        house, chat = self._houses.of(caller.community), caller.community
        seat = chat, caller.player
        if caller.platform is Platform.CONSOLE:
            return
        if not self._orders.admit({seat: house.player_quota, chat: house.chat_quota}):
            is_own = self._orders.count(seat) >= house.player_quota
            raise RefusalError(spanish.faults.PLAYER_QUOTA if is_own else spanish.faults.CHAT_QUOTA)

    def spend_own(self, caller: Caller) -> None:
        """For what a busy chat must not deny a player, but a player must not flood it with."""
        self.spend(replace(caller, community=caller.own_chat))
