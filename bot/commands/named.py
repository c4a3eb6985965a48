"""Options that are typed by name, as in `/ajustes familiar:sí bloquear:acelga, nabo`."""

import re
from collections.abc import Sequence

from bot import spanish
from bot.commands.definition import Option
from bot.commands.guessing import bad_choice, unknown_option
from bot.commands.options import clean
from bot.errors import RefusalError
from bot.messages import Arguments
from model.words import fold

# The first name needs no colon.
_NAME = re.compile(r"^(\w+)(?: ?[:=]| |$)|(?<=[ ,])(\w+) ?[:=]")


def read_named(arguments: Arguments, options: Sequence[Option]) -> dict[Option, str]:
    """Each value runs up to the next name. Choices come back as they are defined."""
    by_name = {fold(option.name): option for option in options}
    pairs = _split(clean(arguments)) if isinstance(arguments, str) else arguments.items()
    given: dict[Option, str] = {}
    for name, typed in pairs:
        if not (option := by_name.get(fold(name))):
            raise unknown_option(name, [option.name for option in options])
        value = read_value(option, clean(typed).strip(" ,"))
        if given.setdefault(option, value) != value:
            raise RefusalError(
                spanish.options.CONFLICT.format(option=name, first=given[option], second=value)
            )
    return given


def read_lone(arguments: Arguments, option: Option) -> str:
    """What was given for a command's one option, whose name may be left out."""
    typed = clean(arguments if isinstance(arguments, str) else arguments.get(option.name, ""))
    return re.sub(rf"^{option.name}\b[ :=]*", "", typed, flags=re.IGNORECASE)


def read_value(option: Option, value: str) -> str:
    if not value:
        raise RefusalError(spanish.options.MISSING_VALUE.format(option=option.name))
    if (numbers := option.numbers) and not (value.isdecimal() and int(value) in numbers):
        raise RefusalError(
            spanish.options.BAD_NUMBER.format(
                value=value, option=option.name, least=numbers[0], most=numbers[-1]
            )
        )
    choices = {fold(choice): choice for choice in option.choices}
    if choices and fold(value) not in choices:
        raise bad_choice(option, value)
    return choices.get(fold(value), value)


def _split(line: str) -> list[tuple[str, str]]:
    stray, *pieces = _NAME.split(line)
    triples = zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
    named = [(leading or later, value) for leading, later, value in triples]
    return [(stray, ""), *named] if stray else named
