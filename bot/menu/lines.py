"""The shape of a menu."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from model.orders import Tone


class Level(StrEnum):
    HUMBLE = "humilde"
    COMMON = "corriente"
    LAVISH = "lujosa"


class Course(Enum):
    PLACE = auto()
    DRINK = auto()
    DISH = auto()
    SPECIAL = auto()


# By position. Eight texts of the greatest length still fit one message on every platform.
COURSES = (Course.PLACE, *[Course.DRINK] * 3, *[Course.DISH] * 3, Course.SPECIAL)
PLACE, SPECIAL = COURSES.index(Course.PLACE), COURSES.index(Course.SPECIAL)


@dataclass(frozen=True)
class Line:
    kind: str
    name: str
    text: str
    price: int = 0
    """In copper coins; 0 for what is not on sale."""
    is_edited: bool = False


@dataclass(frozen=True)
class Menu:
    level: Level
    tone: Tone
    lines: Mapping[int, Line]
    """By position. Any may be missing, since a moderator may remove it."""

    def course(self, course: Course) -> dict[int, Line]:
        return {at: line for at, line in sorted(self.lines.items()) if COURSES[at] is course}
