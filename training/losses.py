"""The course of a run's training loss, which a bundle keeps for its report."""

import math
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Self

from pydantic import Field

from model.orders import Record

LOSSES = "losses.json"
_MOST_POINTS = 200


class Losses(Record):
    step: list[int]
    loss: list[float]
    """In nats a token: the mean since the point before."""
    seconds: float = Field(default=0, exclude=True)
    """Processor time over every sitting. Not saved, as a bundle's id follows from its files."""

    @classmethod
    def thinned(cls, losses: Sequence[float], seconds: float) -> Self:
        """From the loss at each step."""
        steps = len(losses)
        span = math.ceil(steps / _MOST_POINTS)
        starts = range(0, steps, span)
        return cls(
            step=[min(start + span, steps) for start in starts],
            loss=[round(fmean(losses[start : start + span]), 4) for start in starts],
            seconds=seconds,
        )

    @classmethod
    def read(cls, bundle: Path) -> Self:
        """Empty for a bundle that has none."""
        path = bundle / LOSSES
        return (
            cls.model_validate_json(path.read_bytes()) if path.exists() else cls(step=[], loss=[])
        )

    def save(self, bundle: Path) -> None:
        (bundle / LOSSES).write_text(self.model_dump_json(), "utf-8")
