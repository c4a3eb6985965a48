"""Finds the entries of a list, however it was laid out."""

import csv
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from training.errors import TrainingError
from training.importing.entries import Entry
from training.importing.reading.delimited import is_delimited, read_delimited
from training.importing.reading.nested import read_json
from training.importing.reading.outline import read_outline

MAX_MEGABYTES = 50

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_JSON_START = re.compile(r'\s*(?:\{\s*"|\[\s*(?:[{"]|\[\s*["\d]))')
_OTHER_FORMAT = re.compile(r"\s*(?:\{\\rtf|%PDF|<\?xml|<!doctype|<html)", re.IGNORECASE)
# Soft hyphens, zero-width spaces, direction marks, and the BOMs of files that were joined.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")


def read_entries(path: Path, encoding: str) -> list[Entry]:
    """Raises TrainingError, naming the cause, if the file cannot be read whole."""
    content, suffix = _read_text(path, encoding), path.suffix.lower()
    try:
        if suffix in _JSON_SUFFIXES or _JSON_START.match(content):
            entries = list(read_json(content))
        elif suffix in (".csv", ".tsv") or is_delimited(content):
            entries = list(read_delimited(content))
        else:
            entries = list(read_outline(content))
    except (ValueError, csv.Error) as error:
        raise TrainingError(f"{path}: {error}") from error
    except RecursionError:
        raise TrainingError(f"{path} is nested too deeply to be a list") from None
    if not entries:
        raise TrainingError(f"{path} holds no list of descriptions")
    return [replace(entry, file=path) for entry in entries]


def _read_text(path: Path, encoding: str) -> str:
    if path.stat().st_size > MAX_MEGABYTES * 2**20:
        raise TrainingError(f"{path} is over {MAX_MEGABYTES} MB; split it")
    try:
        content = path.read_text(encoding)
    except LookupError:
        raise TrainingError(f"No encoding is called {encoding!r}") from None
    except UnicodeError:
        raise TrainingError(
            f'{path} is not {encoding} text. Save it as UTF-8 text (in Excel, "CSV UTF-8"),'
            " or name its --encoding: cp1252 for Excel's plain CSV, utf-16 for its Unicode text"
        ) from None
    content = _INVISIBLE.sub("", unicodedata.normalize("NFC", content))
    if "\0" in content or _OTHER_FORMAT.match(content):
        raise TrainingError(f"{path} is not plain text, Markdown, CSV or JSON; save it as one")
    return content
