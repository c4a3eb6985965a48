"""Cuts plain text or Markdown into titles, items, paragraphs and tables, mending wrapped lines."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from model.words import FUNCTION_WORDS
from training.importing.reading.inline import MAX_NAME_WORDS, plain, split_name, unnumbered
from training.importing.reading.labels import Field, field_of
from training.importing.reading.tables import Row

# Markdown's headings have ranks 1 to 6. Titles with no such mark come below them.
_CAPITALS, _UNMARKED = 7, 8

_HIDDEN = re.compile(
    r"\A\s*---\n\w[^\n]*:(?s:.*?)\n(?:---|\.\.\.)$|^(?:%%|<!--)$(?s:.{0,5000}?)^(?:%%|-->)$",
    re.MULTILINE,
)
_QUOTE_MARKS = re.compile(r"^\s*(?:>\s?)+(?:\[![\w-]+\][+-]?.*)?")
_DECORATION = re.compile(r"(?:[-*_=~#]\s*){3,}|(?:```|~~~).*|\^[\w-]+|(?:#[^\W\d][\w/-]*\s*)+")
_HEADING = re.compile(r"\s*(#{1,6})\s+")
_RULER = re.compile(r"(?=.*\|)(?=.*-)[\s|:+-]+")
_CELL_BREAK = re.compile(r"(?<!\\)\|(?![^][|]*\]\])")
_SENTENCE_END = re.compile(r"[.!?…][\"”»)*_]*$|\)[*_]*$")
_ITALIC = re.compile(r"([*_])[^*_].*\1")
_LABEL = re.compile(r"[*_]*([^\W\d_][\w ]{0,30})[*_]*::?[*_]*(?:\s+|$)")


@dataclass
class Block:
    line: int
    indent: int = 0
    is_item: bool = False
    rank: int = 0
    """How minor a title it is; 0 if it is none."""
    label: Field | None = None
    """What it is a field for, if it starts as "Precio:" or "Descripción:" do."""
    lines: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    """Only a table has any."""

    @property
    def markup(self) -> str:
        return re.sub(r"(?<=[^\W\d_])-\n(?=[a-záéíóúñ])", "", "\n".join(self.lines)).replace(
            "\n", " "
        )

    @cached_property
    def name(self) -> str:
        """What its first line names, as in "Sidra: ...", even with the text on the next."""
        return "" if self.rank or self.label or self.rows else split_name(self.lines[0])[0]


def read_blocks(content: str) -> list[Block]:
    visible = _HIDDEN.sub(lambda match: "\n" * match[0].count("\n"), content)
    lines = [_QUOTE_MARKS.sub("", line).rstrip() for line in visible.split("\n")]
    headings = [_HEADING.match(line) for line in lines]
    items = unnumbered(
        [line[h.end() :] if h else line for line, h in zip(lines, headings, strict=True)]
    )
    # Where lines are wrapped and blank ones part the paragraphs, no other line starts one.
    wrapped, gaps = sum(line[:1].islower() for line in lines), visible.strip().count("\n\n")
    is_spaced = gaps > 1 and gaps / 2 < wrapped < 5 * gaps
    blocks: list[Block] = []
    current: Block | None = None
    for at, (line, heading, (is_item, text)) in enumerate(zip(lines, headings, items, strict=True)):
        following = lines[at + 1] if at + 1 < len(lines) else ""
        in_table = bool(current and current.rows)
        block = Block(at + 1, len(line) - len(line.lstrip()), is_item, lines=[text])
        if _RULER.fullmatch(line):
            continue
        if not line or _DECORATION.fullmatch(line.strip()):
            current = None
        elif "|" in line and (in_table or line.lstrip()[0] == "|" or _RULER.fullmatch(following)):
            if current is None or not in_table:
                blocks.append(current := block)
            current.rows.append((at + 1, _cells(line)))
        else:
            _classify(block, len(heading[1]) if heading else 0, following)
            if current and not in_table and not heading and _continues(current, block, is_spaced):
                current.lines.append(text)
            else:
                blocks.append(current := block)
    return blocks


def _cells(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [cell.strip().replace("\\|", "|") for cell in _CELL_BREAK.split(inner)]


def _classify(block: Block, heading: int, following: str) -> None:
    text = block.lines[0]
    labelled = _LABEL.match(text)
    label = field_of(labelled[1]) if labelled else None
    if labelled and label and label is not Field.THING:
        block.lines[0] = text[labelled.end() :]
        block.rank, block.label = (_UNMARKED, None) if label is Field.NAME else (0, label)
        block.is_item |= label is Field.NAME
    elif heading and field_of(text) in (Field.TEXT, Field.MORE_TEXT):
        block.lines[0], block.label = "", Field.TEXT
    elif heading:
        block.lines[0], block.rank, block.is_item = text.rstrip("# "), heading, False
    elif _is_title(text, following.strip()):
        block.rank = _CAPITALS if text.isupper() else _UNMARKED


def _is_title(markup: str, following: str) -> bool:
    if len(markup.split()) > 2 * MAX_NAME_WORDS or (
        following[:1].islower() and markup[-1] not in ":*"
    ):
        return False
    name, text = split_name(markup)
    if name:
        return not text
    parts = text.split()
    is_unfinished = not parts or parts[-1] in FUNCTION_WORDS or text[-1] in ",;." or "." in text
    return not is_unfinished and len(parts) <= MAX_NAME_WORDS and not text[0].islower()


def _continues(current: Block, line: Block, is_spaced: bool) -> bool:
    """Whether a line is the wrapped rest of the block above it."""
    if line.is_item or line.label or current.rank:
        return False
    above, text = current.lines[-1], line.lines[0]
    if not above or line.indent > current.indent or above.split()[-1].lower() in FUNCTION_WORDS:
        return True
    if line.name:
        # "Su lema: arriba" carries a text on, unless the list itself is written that way.
        is_like_a_sentence = not line.name.split()[-1][0].isupper() and not _opens_in_capitals(text)
        return is_like_a_sentence and _opens_in_capitals(current.lines[0])
    if plain(text)[:1].islower() or above[-1] in ",;:":
        return True
    has_ended = bool(_SENTENCE_END.search(above))
    if (line.rank and has_ended) or _ITALIC.fullmatch(above):
        return False
    is_open = is_spaced or (len(current.lines) > 1 and not has_ended)
    return is_open or bool(current.is_item or current.name or current.label)


def _opens_in_capitals(markup: str) -> bool:
    return split_name(markup)[1].lstrip('«“"¡¿')[:1].isupper()
