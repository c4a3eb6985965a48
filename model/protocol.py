"""What the bot and its worker say to each other: one JSON object a line.

The worker opens with `Ready`, or with `Failed` if it cannot load its model. From then on it
answers each `Batch` with one `Written`.
"""

from pydantic import TypeAdapter

from model.orders import Delivery, Order, Record


class Ready(Record):
    model: str
    device: str


class Failed(Record):
    reason: str


class Batch(Record):
    orders: list[Order]


class Written(Record):
    results: list[Delivery | Failed]
    """One for each order of the batch."""


def encode(message: Record) -> bytes:
    return message.model_dump_json().encode() + b"\n"


def decode_opening(line: bytes) -> Ready | Failed:
    return TypeAdapter[Ready | Failed](Ready | Failed).validate_json(line)
