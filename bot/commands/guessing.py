"""What a player meant by a mistyped word."""

from collections.abc import Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot import spanish
from bot.commands.definition import Option
from bot.errors import RefusalError
from model.words import fold

# In a shorter word, two slips could make almost anything of it.
LONG_WORD = 6


def closest(word: str, known: Iterable[str]) -> str | None:
    slips = 2 if len(word) >= LONG_WORD else 1
    found = process.extractOne(
        word, list(known), scorer=OSA.distance, processor=fold, score_cutoff=slips
    )
    return found[0] if found else None


def with_guess(message: str, word: str, known: Iterable[str]) -> str:
    guess = closest(word, known)
    return f"{message} {spanish.faults.GUESS.format(guess=guess)}" if guess else message


def unknown_option(name: str, known: Sequence[str]) -> RefusalError:
    message = spanish.options.UNKNOWN_OPTION.format(
        value=name, options=spanish.series.all_of(list(known))
    )
    return RefusalError(with_guess(message, name, known))


def bad_choice(option: Option, value: str) -> RefusalError:
    choices = option.choices or (spanish.options.YES, spanish.options.NO)
    message = spanish.options.BAD_CHOICE.format(
        value=value, option=option.name, choices=spanish.series.either(list(choices))
    )
    return RefusalError(with_guess(message, value, choices))
