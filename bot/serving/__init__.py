"""The way to the child processes: the Kitchen for orders, the Ear, and the Scribe for recaps."""

from bot.serving.kitchen import Kitchen, open_kitchen
from bot.serving.limits import Limits
from bot.serving.supervisor import WorkerFailedError
from bot.serving.waiting_line import WorkerBusyError

__all__ = ["Kitchen", "Limits", "WorkerBusyError", "WorkerFailedError", "open_kitchen"]
