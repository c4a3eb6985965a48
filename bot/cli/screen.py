"""`taberna screen`: a verdict on each line."""

import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from bot.commands.words import theme_words
from bot.errors import FatalError
from model.screening import Screen, Verdict

# More than twice the longest message that either platform lets a player send.
MAX_LINE_LENGTH = 10_000


def print_verdicts(file: str, bundle: Path, as_theme: bool, as_json: bool) -> None:
    screen = Screen(bundle)
    for line in _lines(file):
        verdict = screen.theme(theme_words(line)) if as_theme else screen.text(line)
        print(_as_json(verdict) if as_json else explain(verdict), flush=True)


def explain(verdict: Verdict) -> str:
    if not verdict.flagged:
        return "ok"
    doubt = " (borderline)" if verdict.borderline else ""
    return f"{verdict.reason}{doubt}: {', '.join(map(repr, verdict.matched))}"


def _as_json(verdict: Verdict) -> str:
    return json.dumps({"flagged": verdict.flagged, **vars(verdict)}, ensure_ascii=False)


def _lines(file: str) -> Iterator[str]:
    try:
        source = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
        with io.TextIOWrapper(source, encoding="utf-8-sig") as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), 1):
                if len(line.removesuffix("\n")) > MAX_LINE_LENGTH:
                    raise FatalError(f"Line {number} is over {MAX_LINE_LENGTH:,} characters long")
                yield line.removesuffix("\n")
    except UnicodeError:
        raise FatalError("The input is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise FatalError(f"Cannot read {file}: {error.strerror}") from error
