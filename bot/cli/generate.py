"""`taberna generate`: the model in this process, with no bot around it."""

import random
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from bot.cli.flags import flag, given
from bot.cli.screen import explain
from bot.cli.steps import lay_out
from bot.commands.options import PREFIX, read_order, read_themes
from bot.commands.screening import find_fault
from bot.commands.words import find_creativity, find_tone
from bot.errors import FatalError, RefusalError
from bot.exports import Format, Row, Table, export
from bot.spanish.orders import KINDS, Kind
from model.bundle import read_manifest
from model.errors import DeviceError
from model.explanation import ExplainedText
from model.orders import Decoding, Order, Text
from model.screening import Screen

# Enough to fill the model's batches, and few enough that output starts within seconds.
CHUNK = 20


def build_order(
    themes: Sequence[str],
    tone: str | None,
    creativity: str | None,
    request: Mapping[str, object],
    decoding: Mapping[str, object],
) -> Order:
    """Words are read as in chat."""
    spelt = {
        "themes": _themes(" ".join(themes)),
        "tone": tone and (find_tone(tone) or tone),
        "creativity": creativity and (find_creativity(creativity) or creativity),
    }
    try:
        chosen = Decoding.model_validate(given(decoding))
        return Order.model_validate(given({**request, **spelt, "decoding": chosen}))
    except ValidationError as error:
        raise FatalError.invalid(error, flag) from None


def write_texts(order: Order, bundle: Path, device: str, explained: bool = False) -> Iterator[Text]:
    kinds = read_manifest(bundle).kinds
    if order.kind not in kinds:
        raise FatalError(f"The model has no kind {order.kind!r}; it has {', '.join(kinds)}")
    _refuse_as_chat_would(order, Screen(bundle))
    from model.writer import Writer  # only now, as the engine takes a while to load

    try:
        writer = Writer(bundle, device)
    except DeviceError as error:
        raise FatalError(error) from error
    if explained:
        return stream(writer.explain, order)
    return stream(lambda chunk: writer.write([chunk])[0].texts, order)


def stream(write: Callable[[Order], Sequence[Text]], order: Order) -> Iterator[Text]:
    """Yield `order.count` different texts, a chunk at a time. Raises FatalError if they run out."""
    seeds = random.Random(order.seed)
    seed = order.seed
    seen: dict[str, Text] = {}
    while missing := order.count - len(seen):
        avoid = order.avoid.adding(list(seen.values()))
        chunk = {"count": min(missing, CHUNK), "seed": seed, "avoid": avoid}
        for text in write(order.model_copy(update=chunk)):
            if text.text not in seen:
                seen[text.text] = text
                yield text
        if order.count - len(seen) == missing:
            raise FatalError(f"Only {len(seen)} of {order.count} texts passed the quality checks")
        seed = seeds.getrandbits(32)


def choose_printer(
    order: Order, as_json: bool, form: str | None, explained: bool = False
) -> Callable[[Iterable[Text]], None]:
    if form is None:
        return partial(_print_each, as_json)
    if as_json or explained:
        raise FatalError(f"Give {'--json' if as_json else '--explain'} or --format, not both")
    if form.lower() not in list(Format):
        raise FatalError(f"--format: choose from {', '.join(Format)}")
    return partial(_print_table, order, Format(form.lower()))


def _print_each(as_json: bool, texts: Iterable[Text]) -> None:
    for text in texts:
        print(text.model_dump_json() if as_json else _in_plain(text), flush=True)


def _in_plain(text: Text) -> str:
    steps = ["", *lay_out(text)] if isinstance(text, ExplainedText) else []
    return "\n".join([text.name, text.text, *steps, ""])


def _print_table(order: Order, form: Format, texts: Iterable[Text]) -> None:
    title = f"{_kind(order).plural.capitalize()}: {', '.join(order.themes)}".removesuffix(": ")
    rows = tuple(Row(text.kind, text.name, text.text) for text in texts)
    sys.stdout.buffer.write(export(title, [Table(title, rows)], form))


def _themes(typed: str) -> tuple[str, ...]:
    try:
        return read_themes(typed)
    except RefusalError as error:
        raise FatalError(f"Chat would refuse this --theme: {error}") from None


def _kind(order: Order) -> Kind:
    """A bundle may have kinds for which chat has no command."""
    unlisted = Kind(order.kind, plural=order.kind, emoji="", summary="")
    return next((kind for kind in KINDS if kind.name == order.kind), unlisted)


def _refuse_as_chat_would(order: Order, screen: Screen) -> None:
    try:
        read_order(_kind(order), {PREFIX.name: order.prefix})
    except RefusalError as error:
        raise FatalError(f"Chat would refuse this order: {error}") from None
    if (verdict := find_fault(screen, order)).flagged:
        raise FatalError(f"Screening refuses this order, for {explain(verdict)}")
