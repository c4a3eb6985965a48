"""Progress on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from tqdm import tqdm

Report = Callable[[int, int, float], None]
"""Told after each step: the steps taken, the steps in all, and the loss."""


def note(message: str) -> None:
    print(message, file=sys.stderr)


@contextmanager
def training_bar() -> Iterator[Report]:
    """Steps, loss and time left. A log file gets an update a minute."""
    bar = None
    mean_loss = 0.0

    def report(step: int, steps: int, loss: float) -> None:
        nonlocal bar, mean_loss
        # Opened at the first step, so that resumed steps do not count towards the speed.
        if bar is None:
            interval = 0.5 if sys.stderr.isatty() else 60
            opened = tqdm(desc="Training", total=steps, initial=step - 1, mininterval=interval)
            bar, mean_loss = stack.enter_context(opened), loss
        mean_loss += (loss - mean_loss) / 20
        bar.set_postfix(loss=f"{mean_loss:.3f}", refresh=False)
        bar.update()

    with ExitStack() as stack:
        yield report
