"""`taberna generate`: the model in this process, with no bot around it."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from pydantic import ValidationError

from bot.commands.words import find_creativity, find_tone, theme_words
from bot.errors import FatalError
from model.bundle import read_manifest
from model.errors import DeviceError
from model.orders import Decoding, Order, Text

# Enough to fill the model's batches, and few enough that output starts within seconds.
CHUNK = 20


def build_order(
    themes: Sequence[str],
    tone: str | None,
    creativity: str | None,
    request: Mapping[str, object],
    decoding: Mapping[str, object],
) -> Order:
    """Words are read as in chat. An option that is None keeps chat's default."""
    spelt = {
        "themes": theme_words(" ".join(themes)),
        "tone": tone and (find_tone(tone) or tone),
        "creativity": creativity and (find_creativity(creativity) or creativity),
    }
    try:
        chosen = Decoding.model_validate(_given(decoding))
        return Order.model_validate(_given({**request, **spelt, "decoding": chosen}))
    except ValidationError as error:
        raise FatalError.invalid(error, _flag) from None


def print_texts(order: Order, bundle: Path, device: str, as_json: bool) -> None:
    kinds = read_manifest(bundle).kinds  # before the seconds that torch takes to import
    if order.kind not in kinds:
        raise FatalError(f"The model has no kind {order.kind!r}; it has {', '.join(kinds)}")
    from model.writer import Writer

    try:
        writer = Writer(bundle, device)
    except DeviceError as error:
        raise FatalError(error) from error
    for text in stream(lambda chunk: writer.write([chunk])[0].texts, order):
        print(text.model_dump_json() if as_json else f"{text.name}\n{text.text}\n", flush=True)


def stream(write: Callable[[Order], list[Text]], order: Order) -> Iterator[Text]:
    """Yield `order.count` different texts, a chunk at a time. Raises FatalError if they run out."""
    seeds = random.Random(order.seed)
    seed = order.seed
    seen: set[str] = set()
    while missing := order.count - len(seen):
        for text in write(order.model_copy(update={"count": min(missing, CHUNK), "seed": seed})):
            if text.text not in seen:
                seen.add(text.text)
                yield text
        if order.count - len(seen) == missing:
            raise FatalError(f"Only {len(seen)} of {order.count} texts passed the quality checks")
        seed = seeds.getrandbits(32)


def _given(options: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in options.items() if value is not None}


def _flag(field: str) -> str:
    return "--theme" if field == "themes" else f"--{field.replace('_', '-')}"
