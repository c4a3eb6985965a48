"""The two kinds of expected failure: one for maintainers, one for players."""

from collections.abc import Callable

from pydantic import ValidationError


class FatalError(Exception):
    """The program cannot go on. The message is one line of English that says why."""

    @classmethod
    def invalid(cls, error: ValidationError, spell: Callable[[str], str]) -> "FatalError":
        """Name the first bad field as `spell` writes it, but never its value: it may be a token."""
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ")
        return cls(f"{spell(str(problem['loc'][0]))}: {cause}")


class RefusalError(Exception):
    """A request will not be served. The message tells the player why, in Spanish."""


def one_line(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
