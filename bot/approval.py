"""How well players like a model, reckoned so that no one voter decides it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from statistics import median_low

from model.proportion import Proportion

# However seldom the others vote, this many of a player's votes count in full.
FULL_VOTES = 5


@dataclass(frozen=True)
class Approval:
    voters: Mapping[Hashable, Proportion]
    """The 👍 among each player's votes, weighted."""
    overall: Proportion

    @classmethod
    def of(cls, votes: Mapping[Hashable, Proportion]) -> "Approval":
        """A player's votes together weigh no more than those of the median voter."""
        most = max(FULL_VOTES, median_low([own.total for own in votes.values()] or [0]))
        voters = {
            player: own if own.total <= most else Proportion(own.hits * most / own.total, most)
            for player, own in votes.items()
        }
        hits = sum(own.hits for own in voters.values())
        return cls(voters, Proportion(hits, sum(own.total for own in voters.values())))

    def beats(self, other: "Approval") -> bool:
        """Whether the intervals lie apart, and stay apart whichever voter is left out."""
        return self.overall.is_clearly_above(other.overall) and all(
            self._without(player).is_clearly_above(other._without(player))
            for player in {*self.voters, *other.voters}
        )

    def _without(self, player: Hashable) -> Proportion:
        own = self.voters.get(player, Proportion(0, 0))
        return Proportion(self.overall.hits - own.hits, self.overall.total - own.total)
