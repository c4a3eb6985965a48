"""/ayuda, written from the definitions of the other commands."""

from collections.abc import Collection, Iterable, Sequence

from bot import spanish
from bot.commands.definition import Command, Option
from bot.messages import Action, Answer, Arguments, Caller, Card, Reply


def help_command(commands: Sequence[Command], actions: Collection[Action]) -> Command:
    options = dict.fromkeys(option for command in commands for option in command.options)

    def handle(_: Caller, arguments: Arguments) -> Answer:
        examples = spanish.TYPED_EXAMPLES if isinstance(arguments, str) else spanish.FIELD_EXAMPLES
        cards = (
            _card(spanish.HELP_COMMANDS, (f"/{each.name} — {each.summary}" for each in commands)),
            _card(spanish.HELP_OPTIONS, map(_explain, options)),
            _card(spanish.HELP_EXAMPLES, (line.format(kind=commands[0].name) for line in examples)),
            _card(spanish.HELP_BUTTONS, (f"{each.emoji} {each.meaning}" for each in actions)),
        )
        return Answer.aside(Reply(spanish.HELP_INTRO, cards))

    return Command(spanish.HELP, spanish.HELP_SUMMARY, handle, aliases=spanish.HELP_ALIASES)


def _card(title: str, lines: Iterable[str]) -> Card:
    return Card(title, "\n".join(lines))


def _explain(option: Option) -> str:
    line = f"{option.name} — {option.summary}"
    if option.choices:
        return f"{line}: {spanish.either(list(option.choices))}"
    if option.numbers:
        return f"{line}: {spanish.RANGE.format(least=option.numbers[0], most=option.numbers[-1])}"
    return line
