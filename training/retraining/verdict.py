"""What the gate found, as it is kept beside a candidate and told to the maintainer."""

from enum import StrEnum
from pathlib import Path

from model.orders import Record

VERDICT = "verdict.json"


class Outcome(StrEnum):
    BETTER = "better"
    SAME = "no better"
    FAILED = "failed"


class Check(Record):
    name: str
    active: float
    candidate: float
    is_share: bool = True
    has_passed: bool


class Verdict(Record):
    against: str
    """The id of the bundle that was active."""
    checks: tuple[Check, ...]
    gains: tuple[str, ...]
    """The ways in which it is really better, each a clause."""

    @property
    def failures(self) -> list[str]:
        return [check.name for check in self.checks if not check.has_passed]

    @property
    def outcome(self) -> Outcome:
        if self.failures:
            return Outcome.FAILED
        return Outcome.BETTER if self.gains else Outcome.SAME

    def in_words(self) -> str:
        """What follows the candidate's name in a sentence."""
        if self.failures:
            return f"failed the gate against {self.against}, on {'; '.join(self.failures)}"
        if self.gains:
            return f"is better than {self.against}: {', and '.join(self.gains)}"
        return f"is no better than {self.against}: chance or one voter could explain any difference"

    def save(self, bundle: Path) -> None:
        (bundle / VERDICT).write_text(self.model_dump_json(indent=2) + "\n", "utf-8")

    @classmethod
    def read(cls, bundle: Path) -> "Verdict | None":
        """None for a bundle that was built, not retrained."""
        path = bundle / VERDICT
        return cls.model_validate_json(path.read_bytes()) if path.exists() else None
