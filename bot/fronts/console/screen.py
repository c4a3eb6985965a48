"""Replies on a terminal, or as plain lines when the output is piped."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console, Group
from rich.panel import Panel
from rich.text import Text

from bot import spanish
from bot.messages import Button, Card, Reply

# Longer lines are hard to read aloud.
MAX_WIDTH = 84


def escape(text: str) -> str:
    """Leave out whatever a terminal would take for a control code."""
    return "".join(character for character in text if character.isprintable() or character == "\n")


def keys_for(button: Button) -> str:
    """What to type to press it: `+2`, or `guardar 2`."""
    shortcut, number = button.action.shortcut, "" if button.number is None else button.number
    return f"{shortcut} {number}".strip() if shortcut.isalpha() else f"{shortcut}{number}"


class Screen:
    def __init__(self, results: Console, notices: Console) -> None:
        self._results = results
        self._notices = notices

    def greet(self, command: str) -> None:
        card = Card(spanish.console.WELCOME_TITLE, spanish.console.WELCOME.format(command=command))
        _show_card(self._notices, card)
        self._notices.print(Text(f"  {spanish.console.WELCOME_KEYS}\n", "dim"))

    def say_goodbye(self) -> None:
        self._notices.print(Text(spanish.console.GOODBYE))

    @contextmanager
    def waiting(self) -> Iterator[None]:
        with self._notices.status(spanish.console.WAITING, spinner_style="yellow"):
            yield

    def show(self, reply: Reply) -> None:
        if reply.text:
            self._results.print(Text(escape(reply.text)), soft_wrap=True)
        for card in reply.cards:
            _show_card(self._results, card)
        if buttons := [button for row in reply.buttons for button in row]:
            self._results.print(_legend(buttons), soft_wrap=True)
        self._results.print()


def _show_card(console: Console, card: Card) -> None:
    title, body = (
        Text(escape(card.title), "bold"),
        Text(escape(f"{card.body}\n{card.link}" if card.link else card.body)),
    )
    if not console.is_terminal:
        console.print(title, body, "", sep="\n", soft_wrap=True)
        return
    colour = f"#{card.colour:06x}"
    title.stylize(colour)
    console.print(
        Panel(
            Group(title, body),
            box.ROUNDED,
            subtitle=Text(card.note, "italic") if card.note else None,
            subtitle_align="right",
            border_style=colour,
            width=min(console.width, MAX_WIDTH),
        )
    )


def _legend(buttons: Sequence[Button]) -> Text:
    """How to press each kind of button, with the last of its kind as the example."""
    examples = {(button.action, button.caption): button for button in buttons}
    entries = (
        Text.assemble(
            (keys_for(button), "bold"),
            (f" {action.emoji} {caption or action.meaning}", "dim"),
        )
        for (action, caption), button in examples.items()
    )
    return Text.assemble((f"  {spanish.console.TYPE_TO_PRESS}  ", "dim"), Text("   ").join(entries))
