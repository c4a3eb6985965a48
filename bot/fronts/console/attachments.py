"""On the console, a file is attached by typing its path."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path

from bot import spanish
from bot.errors import RefusalError
from bot.messages import Attachment

_LOOKS_LIKE_A_PATH = re.compile(r"\S+|.*\.(?:txt|md)", re.IGNORECASE)
_SHELL_ESCAPE = re.compile(r"\\([ ()'&])")


def find_attachment(arguments: str) -> Attachment | None:
    # A terminal quotes or escapes the path of a file that is dropped on it.
    typed = arguments.removeprefix(f"{spanish.recap.FILE}:").strip(" '\"")
    with suppress(OSError, RuntimeError):  # too long for a path, or nobody's home folder
        path = Path(_SHELL_ESCAPE.sub(r"\1", typed)).expanduser()
        if path.is_file():
            return Attachment(path.stat().st_size, lambda: _read(path))
    return Attachment(0, _missing) if _LOOKS_LIKE_A_PATH.fullmatch(typed) else None


async def _read(path: Path) -> bytes:
    try:
        return await asyncio.to_thread(path.read_bytes)
    except OSError:
        return await _missing()


async def _missing() -> bytes:
    raise RefusalError(spanish.recap.UNREADABLE)
