"""The way from a command's order to the model. Commands know only the Kitchen."""

from bot.serving.kitchen import Kitchen, open_kitchen
from bot.serving.limits import Limits
from bot.serving.supervisor import WorkerFailedError
from bot.serving.waiting_line import WorkerBusyError

__all__ = ["Kitchen", "Limits", "WorkerBusyError", "WorkerFailedError", "open_kitchen"]
