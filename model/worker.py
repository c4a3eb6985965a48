"""The child process that holds the model: `python -m model.worker BUNDLE DEVICE`."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from queue import SimpleQueue
from typing import NoReturn

from model.errors import BundleError, DeviceError
from model.orders import Delivery, Order, Record
from model.protocol import Batch, Failed, Ready, Written, encode

Write = Callable[[Sequence[Order]], list[Delivery]]


def serve(load: Callable[[], tuple[Ready, Write]]) -> None:
    """Load a model and answer batches until standard input closes."""
    # A service manager signals every process at once, but the bot has orders to finish first.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    send = _claim_stdout()
    lines: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read_until_orphaned, args=(lines,), daemon=True).start()
    try:
        ready, write = load()
    except (BundleError, DeviceError, MemoryError) as error:
        send(_failure(error))
        return
    send(ready)
    while True:
        batch = Batch.model_validate_json(lines.get())
        send(Written(results=_write_apart_on_error(write, batch.orders)))


def _claim_stdout() -> Callable[[Record], None]:
    """Keep the pipe for the protocol; whatever a library prints goes to standard error."""
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(message: Record) -> None:
        pipe.write(encode(message))
        pipe.flush()

    return send


def _read_until_orphaned(lines: SimpleQueue[bytes]) -> NoReturn:
    """The pipe closes however the bot ends, and that stops even a model that is stuck."""
    # Not sys.stdin: Python could not shut down while this thread held its lock.
    for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
        lines.put(line)
    os._exit(0)


def _write_apart_on_error(write: Write, orders: Sequence[Order]) -> list[Delivery | Failed]:
    """An order that the model refuses, or has no memory for, must not spoil its batch."""
    first = orders[0]
    candidates = first.decoding.candidates
    try:
        return [*write(orders)]
    except ValueError as error:
        if len(orders) == 1:
            return [_failure(error)]
    except MemoryError as error:
        if len(orders) == candidates == 1:
            return [_failure(error)]
    # Only out here has the error let go of the tensors in its traceback.
    if len(orders) == 1:
        fewer = first.decoding.model_copy(update={"candidates": candidates // 2})
        return _write_apart_on_error(write, [first.model_copy(update={"decoding": fewer})])
    halves = orders[: len(orders) // 2], orders[len(orders) // 2 :]
    return [result for half in halves for result in _write_apart_on_error(write, half)]


def _failure(error: Exception) -> Failed:
    if isinstance(error, MemoryError):
        return Failed(reason="Out of memory; free some, or choose another TABERNA_DEVICE")
    return Failed(reason=str(error))


def _load_bundle() -> tuple[Ready, Write]:
    # Importing the engine can take seconds, and the pipe has to be watched meanwhile.
    from model.writer import Writer

    bundle, device = sys.argv[1:]
    writer = Writer(Path(bundle), device)
    return Ready(model=writer.manifest.id, device=str(writer.device)), writer.write


if __name__ == "__main__":
    serve(_load_bundle)
