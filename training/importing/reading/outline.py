"""Plain text and Markdown: which blocks are entries, and which only stand around the list."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from training.importing.entries import MIN_WORDS, Entry
from training.importing.reading.blocks import Block, read_blocks
from training.importing.reading.inline import clean_name, split_name
from training.importing.reading.labels import Field, field_of
from training.importing.reading.tables import is_header, record_entry, table_entries
from training.importing.rules_talk.jargon import RULE

# More paragraphs than this under one title are a list of their own.
MAX_PARAGRAPHS = 3
PROSE = "not part of a list"


@dataclass
class _Section:
    head: Block
    body: list[Block] = field(default_factory=list)

    def takes(self, block: Block) -> bool:
        head = self.head
        if block.rank or block.rows or head.rows:
            return False
        if block.label:
            return block.label is not Field.NOTE or block.indent > head.indent
        if block.name:
            return False
        if head.rank:
            return not block.is_item or (
                block.indent > head.indent and (head.is_item or not self.body)
            )
        return block.indent > head.indent and (head.is_item or bool(head.name))

    @property
    def paragraphs(self) -> list[Block]:
        return [block for block in self.body if not block.label]


def read_outline(content: str) -> Iterator[Entry]:
    sections = _sections(read_blocks(content))
    ranks = Counter(section.head.rank for section in sections)
    entries: list[Entry] = []
    loose: list[Entry] = []
    group = ""
    for section, following in zip_longest(sections, sections[1:]):
        head = section.head
        if head.rows:
            found = list(_table(head))
        elif head.rank and _heads_a_list(section, following, is_alone=ranks[head.rank] == 1):
            group = clean_name(head.markup)
            found = [_entry(_Section(block)) for block in section.paragraphs if block.is_item]
            loose += (_entry(_Section(b), group) for b in section.paragraphs if not b.is_item)
        elif head.label or (head.rank and field_of(head.markup) is Field.NOTE):
            found = [replace(_entry(section), fault=PROSE)]
        elif head.rank or head.is_item or head.name:
            found = [_entry(section)]
        else:
            found = []
            loose.append(_entry(section, group))
        entries += (replace(entry, group=entry.group or group) for entry in found)
    # Paragraphs with no name or number are the list itself only where little else is.
    if len(loose) <= 2 * sum(not entry.fault for entry in entries) or any(
        section.head.rows or section.head.is_item for section in sections
    ):
        loose = [replace(entry, fault=PROSE) for entry in loose]
    yield from sorted(entries + loose, key=lambda entry: entry.line)


def _sections(blocks: list[Block]) -> list[_Section]:
    sections: list[_Section] = []
    for block in blocks:
        if sections and (_is_subtitle(block, sections[-1]) or _is_statistic(block, sections[-1])):
            continue
        if sections and sections[-1].takes(block):
            sections[-1].body.append(block)
        else:
            sections.append(_Section(block))
    return sections


def _is_subtitle(block: Block, section: _Section) -> bool:
    """As "*Poción, rara*" under a heading."""
    markup = block.markup
    is_italic = markup[:1] in "*_" and markup[-1:] == markup[:1] and markup[1:2] != markup[:1]
    return bool(block.rank and section.head.rank and is_italic and not section.body)


def _is_statistic(block: Block, section: _Section) -> bool:
    """As "Graduación: alta", "- CA 13" or a table of scores, below a description."""
    head = section.head
    is_inside = block.indent > head.indent and bool(section.body or head.name)
    # A numbered title below an introduction is short too, but starts an entry.
    is_title = block.rank and not RULE.search(block.markup)
    is_below = bool(section.body) and not (head.is_item and block.is_item) and not is_title
    if not (is_inside or is_below) or not (block.rows or block.is_item or block.name):
        return False
    values = [cell for _, row in block.rows for cell in row] or [split_name(block.markup)[1]]
    return all(len(value.split()) < MIN_WORDS for value in values)


def _heads_a_list(section: _Section, following: _Section | None, *, is_alone: bool) -> bool:
    """Whether a title stands over entries, rather than naming one."""
    head, below = section.head, following.head if following else None
    if head.is_item:
        return not section.body and below is not None and below.indent > head.indent
    if not section.body or len(section.paragraphs) > (1 if is_alone else MAX_PARAGRAPHS):
        return True
    if below is None:
        return False
    return (
        below.rank > head.rank
        or (is_alone and not below.rank)
        or bool(below.rows)
        or (below.is_item and not below.rank)
    )


def _entry(section: _Section, group: str = "") -> Entry:
    head = section.head
    cells = [(block.label or Field.TEXT, block.markup) for block in section.body]
    if head.rank and section.body:
        return record_entry(head.line, [(Field.NAME, head.markup), *cells])
    entry = record_entry(head.line, [(Field.TEXT, head.markup), *cells])
    return replace(entry, group=entry.group or group)


def _table(block: Block) -> Iterator[Entry]:
    (_, first), *rest = block.rows
    if is_header(first) or all(len(cell.split()) <= 2 * MIN_WORDS for cell in first):
        return table_entries(rest, first)
    return table_entries(block.rows)
