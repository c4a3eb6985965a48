"""Logging to standard error, with no token in it."""

import logging
from collections.abc import Sequence
from urllib.parse import quote

from bot.errors import one_line


def redact(text: str, tokens: Sequence[str]) -> str:
    for token in tokens:
        text = text.replace(token, "[token]").replace(quote(token), "[token]")
    return text


class LogFormatter(logging.Formatter):
    def __init__(self, tokens: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._tokens = tokens

    def format(self, record: logging.LogRecord) -> str:
        # discord.py logs a whole traceback for every dropped connection.
        if record.name.startswith("discord.") and record.exc_info and (error := record.exc_info[1]):
            message = f"Discord: {record.getMessage()} ({one_line(error)})"
            record = logging.makeLogRecord(
                vars(record) | {"msg": message, "args": (), "exc_info": None, "exc_text": None}
            )
        return redact(super().format(record), self._tokens)


def start_logging(tokens: Sequence[str], level: int) -> None:
    """Log from `level` up, but nothing of a library's that is less than a warning."""
    handler = logging.StreamHandler()
    handler.setLevel(level)
    handler.setFormatter(LogFormatter(tokens))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(level)
