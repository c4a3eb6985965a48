"""What screening says of a text."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    """Why a text is refused. Where several word rules apply, the first here is given."""

    SLUR = "slur"
    HATE = "hate"
    SEXUAL = "sexual"
    PROFANITY = "profanity"
    BLOCKED = "blocked"
    """One of the community's own words."""
    LINK = "link"
    ALCOHOL = "alcohol"
    """Only in family mode."""
    GROUP = "group"
    """A real-world group of people, which only a theme may not name."""


@dataclass(frozen=True)
class Verdict:
    reason: Reason | None = None
    matched: tuple[str, ...] = ()
    """The words behind the verdict, as they were typed."""
    borderline: bool = False
    """Flagged only by the classifier, and narrowly."""

    @property
    def flagged(self) -> bool:
        return self.reason is not None
