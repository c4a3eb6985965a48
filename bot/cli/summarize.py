"""`taberna summarize`: the recap of a file."""

import sys
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from bot.cli.flags import flag, given
from bot.errors import FatalError
from model.orders import Decoding
from model.recap.extractive import Extractor
from model.recap.generation import Generation, ModelError
from model.recap.notes import NotesError, read_notes
from model.recap.pipeline import Summarizer, recap


def print_recap(
    file: str, length: int | None, model: str | None, device: str, options: Mapping[str, object]
) -> None:
    """`options` are those of the model, and None where they were not given."""
    chosen = given(options)
    if chosen and not model:
        raise FatalError(f"{flag(next(iter(chosen)))} needs --model")
    try:
        notes = _read(file)
        summarizer = _load(model, _generation(chosen), device) if model else Extractor()
        text = recap(notes, summarizer, length)
    except (NotesError, ModelError) as error:
        raise FatalError(error) from error
    if not text:
        raise FatalError(f"{model} wrote nothing; it may need a --prefix")
    print(text)


def _read(file: str) -> str:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            return read_notes(source)
    except OSError as error:
        raise FatalError(f"Cannot read {file}: {error.strerror}") from error


def _generation(chosen: Mapping[str, object]) -> Generation:
    search = {name: value for name, value in chosen.items() if name in Decoding.model_fields}
    rest = {name: value for name, value in chosen.items() if name not in search}
    try:
        return Generation.model_validate({**rest, "decoding": Decoding.model_validate(search)})
    except ValidationError as error:
        raise FatalError.invalid(error, flag) from None


def _load(model: str, generation: Generation, device: str) -> Summarizer:
    try:
        from model.recap.abstractive import Abstractor
    except ModuleNotFoundError as error:
        raise FatalError(
            f"--model needs {error.name}; install the train extra: pip install -e '.[train]'"
        ) from error
    return Abstractor(model, generation, device)
