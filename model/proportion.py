"""A share of successes, and how far to trust it."""

from dataclasses import dataclass
from math import sqrt

_Z_95 = 1.96


@dataclass(frozen=True)
class Proportion:
    hits: float
    total: float
    """Both may be sums of weights."""

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest near 0 and 1."""
        spread = max(self.hits * (1 - self.hits / self.total), 0) if self.total else 0
        centre = self.hits + _Z_95**2 / 2
        margin = _Z_95 * sqrt(spread + _Z_95**2 / 4)
        weight = self.total + _Z_95**2
        return max((centre - margin) / weight, 0), min((centre + margin) / weight, 1)

    def is_clearly_above(self, other: "Proportion") -> bool:
        return self.interval()[0] > other.interval()[1]

    def __str__(self) -> str:
        if not self.total:
            return "-"
        low, high = self.interval()
        return f"{self.hits / self.total:.1%} ({low * 100:.0f}-{high * 100:.0f})"
