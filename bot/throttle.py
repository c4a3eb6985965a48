"""Counting what each player or chat has done lately."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping


class Throttle:
    """Remembers only the last `seconds`, so its memory does not grow with time."""

    def __init__(self, seconds: float, clock: Callable[[], float]) -> None:
        self._seconds = seconds
        self._clock = clock
        self._times: OrderedDict[Hashable, list[float]] = OrderedDict()  # the idlest first

    def admit(self, limits: Mapping[Hashable, int]) -> bool:
        """Count one more for every key, or for none if any is at its limit."""
        recent = {key: self._recent(key) for key in limits}
        if any(len(recent[key]) >= limit for key, limit in limits.items()):
            return False
        for key, times in recent.items():
            self._times[key] = [*times, self._clock()]
            self._times.move_to_end(key)
        while self._times and not self._recent(next(iter(self._times))):
            self._times.popitem(last=False)
        return True

    def count(self, key: Hashable) -> int:
        return len(self._recent(key))

    def _recent(self, key: Hashable) -> list[float]:
        since = self._clock() - self._seconds
        return [time for time in self._times.get(key, ()) if time > since]
