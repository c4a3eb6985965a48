"""JSON and JSON Lines: lists of strings, rows or records, at any depth or keyed by name."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace

from training.importing.entries import MIN_WORDS, Entry
from training.importing.reading.inline import clean_name, unnumbered
from training.importing.reading.labels import Field, field_of
from training.importing.reading.tables import Row, record_entry, table_entries

# Objects are read as tuples of pairs, so that a repeated key loses nothing.
Pairs = tuple[tuple[str, object], ...]

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_SPACE = re.compile(r"\s*")
_TEXTS = (Field.TEXT, Field.MORE_TEXT)


def read_json(content: str) -> Iterator[Entry]:
    decoder = json.JSONDecoder(object_pairs_hook=tuple)
    documents, position = [], 0
    while (space := _SPACE.match(content, position)) and space.end() < len(content):
        try:
            document, position = decoder.raw_decode(content, space.end())
        except json.JSONDecodeError as error:
            raise ValueError(f"line {error.lineno}: not valid JSON ({error.msg})") from error
        documents.append(document)
    return _Walk(content).entries(documents[0] if len(documents) == 1 else documents)


class _Walk:
    def __init__(self, content: str) -> None:
        self._lines: dict[str, deque[int]] = defaultdict(deque)
        for number, line in enumerate(content.split("\n"), 1):
            for literal in _STRING.findall(line):
                self._lines[json.loads(literal)].append(number)

    def entries(self, value: object, key: str = "") -> Iterator[Entry]:
        if isinstance(value, list):
            yield from (replace(entry, group=entry.group or key) for entry in self._list(value))
        elif isinstance(value, tuple):
            yield from self._object(value, key)
        elif isinstance(value, str) and " " in value:  # a lone word is an id or a setting
            yield self._record([(Field.TEXT, value)], key)

    def _list(self, items: list[object]) -> Iterator[Entry]:
        objects = [item for item in items if isinstance(item, tuple)]
        if len(objects) == len(items) > 1 and _are_unlabelled_rows(objects):
            rows = (self._row([value for _, value in item]) for item in objects)
            yield from table_entries(rows, [key for key, _ in objects[0]])
        elif all(isinstance(item, list) and _is_row(item) for item in items):
            yield from table_entries(self._row(item) for item in items if isinstance(item, list))
        elif all(isinstance(item, str) for item in items):
            yield from table_entries(self._row([item]) for item in items)
        else:
            yield from (entry for item in items for entry in self.entries(item))

    def _object(self, pairs: Pairs, key: str) -> Iterator[Entry]:
        fields = [(field_of(label), value) for label, value in pairs]
        names = [_words(value) for field, value in fields if field is Field.NAME]
        if not names and not _has_text(pairs):
            for (label, value), (field, _) in zip(pairs, fields, strict=True):
                if field is not Field.NOTE:
                    yield from self.entries(value, label)
            return
        # A record and a whole list both have a name and a description; only the list has entries.
        inside = [
            found
            for (label, value), (field, _) in zip(pairs, fields, strict=True)
            if field in (None, Field.THING) and isinstance(value, list | tuple)
            for found in [list(self.entries(value, next(iter(names), label)))]
            if any(len(entry.text.split()) > MIN_WORDS + 1 for entry in found)
        ]
        if inside:
            yield from (entry for found in inside for entry in found)
        else:
            yield self._record([(field, _words(value)) for field, value in fields if field], key)

    def _record(self, cells: list[tuple[Field, str]], key: str) -> Entry:
        has_name = any(field in (Field.NAME, Field.THING) and cell for field, cell in cells)
        name = unnumbered([key])[0][1]
        if not has_name and not field_of(name) and re.search(r"[^\W\d_]{2}", clean_name(name)):
            cells = [(Field.NAME, name), *cells]
        texts = [cell for field, cell in cells if field in _TEXTS]
        return record_entry(self._line([*texts, *(cell for _, cell in cells)]), cells)

    def _row(self, values: list[object]) -> Row:
        cells = [_words(value) for value in values]
        return self._line(sorted(cells, key=len, reverse=True)), cells

    def _line(self, strings: list[str]) -> int:
        """Where the first of these stands; for one that is repeated, each place in turn."""
        lines = next((self._lines[string] for string in strings if string in self._lines), None)
        if not lines:
            return 1
        return lines.popleft() if len(lines) > 1 else lines[0]


def _has_text(pairs: Pairs) -> bool:
    return any(field_of(label) in _TEXTS for label, _ in pairs)


def _are_unlabelled_rows(objects: list[Pairs]) -> bool:
    """Flat records with the same keys, none of which says that it holds the text."""
    is_flat = not any(isinstance(value, list | tuple) for _, value in objects[0])
    layouts = {tuple(key for key, _ in item) for item in objects}
    return is_flat and len(layouts) == 1 and not _has_text(objects[0])


def _is_row(items: list[object]) -> bool:
    """Cells, such as a name and a text, rather than a list of whole entries."""
    is_flat = not any(isinstance(item, list | tuple) for item in items)
    return is_flat and any(len(str(item).split()) <= 2 * MIN_WORDS for item in items)


def _words(value: object) -> str:
    match value:
        case list():
            return " ".join(map(_words, value))
        case tuple():  # translations or a wrapped value, as in {"es": ...} or {"value": ...}
            return _words(dict(value).get("es") or next((inner for _, inner in value), None))
        case _:
            return "" if value is None else str(value)
