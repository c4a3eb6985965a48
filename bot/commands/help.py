"""/ayuda, written from the definitions of the other commands."""

from collections.abc import Iterable, Sequence

from bot import spanish
from bot.commands.definition import Command, Option
from bot.messages import Answer, Arguments, Caller, Card, Reply

ACTIONS = (
    spanish.orders.LIKE,
    spanish.orders.DISLIKE,
    spanish.orders.AGAIN,
    spanish.collection.KEEP,
    spanish.orders.REVEAL,
    spanish.menu.REROLL,
    spanish.menu.PRINT,
    spanish.review.REPORT,
)


def help_command(commands: Sequence[Command]) -> Command:
    """The first command stands for all in the options and the examples."""
    options = commands[0].options
    offered = {f"/{command.name}" for command in commands}

    def handle(_: Caller, arguments: Arguments) -> Answer:
        examples = (
            spanish.help.TYPED_EXAMPLES
            if isinstance(arguments, str)
            else spanish.help.FIELD_EXAMPLES
        )
        lines = [line.format(kind=commands[0].name) for line in examples]
        cards = (
            _card(spanish.help.COMMANDS, (f"/{each.name} — {each.summary}" for each in commands)),
            _card(spanish.help.OPTIONS, map(_explain, options)),
            _card(spanish.help.EXAMPLES, (line for line in lines if line.split()[0] in offered)),
            _card(spanish.help.BUTTONS, (f"{each.emoji} {each.meaning}" for each in ACTIONS)),
        )
        return Answer.aside(Reply(spanish.help.INTRO, cards))

    return Command(spanish.help.COMMAND, spanish.help.SUMMARY, handle, aliases=spanish.help.ALIASES)


def _card(title: str, lines: Iterable[str]) -> Card:
    return Card(title, "\n".join(lines))


def _explain(option: Option) -> str:
    line = f"{option.name} — {option.summary}"
    if option.choices:
        return f"{line}: {spanish.series.either(list(option.choices))}"
    if option.numbers:
        return (
            f"{line}: {spanish.help.RANGE.format(least=option.numbers[0], most=option.numbers[-1])}"
        )
    return line
