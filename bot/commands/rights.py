"""Who may moderate. Nothing is remembered, so a demotion counts from the next press."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot import spanish
from bot.errors import RefusalError
from bot.hosts import Host
from bot.messages import Caller, Community, Platform


@dataclass(frozen=True)
class Rights:
    configured: Collection[str]
    """The operator's moderators, as `platform:id`."""
    hosts: Mapping[Platform, Host]

    async def moderates(self, caller: Caller, community: Community) -> bool:
        if caller.is_admin and community == caller.community:
            return True
        if caller.is_anonymous or community.platform is not caller.platform:
            return False
        if f"{caller.platform}:{caller.player}" in self.configured:
            return True
        host = self.hosts.get(caller.platform)
        return host is not None and await host.is_admin(caller.player, community.id)

    async def require(self, caller: Caller, community: Community) -> None:
        if not await self.moderates(caller, community):
            raise RefusalError(spanish.review.MODERATORS_ONLY)
