"""The way from a command's order to the model. Commands know only the Kitchen."""

from bot.serving.kitchen import Kitchen
from bot.serving.supervisor import Limits, WorkerBusyError, WorkerFailedError

__all__ = ["Kitchen", "Limits", "WorkerBusyError", "WorkerFailedError"]
