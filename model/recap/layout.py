"""Takes the layout out of notes: spacing, wrapping, bullets, markup and the stamps of a chat."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.? ?m\b\.?)?"
_TIME = rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}},? )?{_CLOCK}"
# Discord and Telegram copy the speaker and the time on a line of their own.
_HEADER = re.compile(rf"(.{{1,40}}?)(?: — (?:[^\W\d]+ ){{0,3}}{_TIME}|, \[{_TIME}\])", re.I)
_MARKER = re.compile(rf"(?:(?:[-*+•·◦▪\u2013>]|#+|\d{{1,3}}[.)]|\[{_TIME}\]|{_TIME} -) )+", re.I)
_RUN_IN_MARKER = re.compile(rf" (?=[-*•] |\[{_TIME}\] )", re.I)
_LABEL = re.compile(r"<([^<>]{1,30})> |([^\W\d][\w()'-]{0,20}(?: [\w()'-]{1,20}){0,2}): ")
_NARRATOR = re.compile(r"\b(?:dm|gm|dj|m[aá]ster|narradora?|guardi[aá]na?)\b", re.I)
_MARKUP = re.compile(r"\*\*|__|`|\[\[|\]\]|\[([^\[\]]{1,200})\]\([^()\s]{1,500}\)")
_INVISIBLE = re.compile(
    "[\0-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_SPACE_INSIDE_MARKS = re.compile(r" (?=[,;:.!?»)](?: |$))|(?<=[¿¡«(]) ")
# A label or a bullet that comes up this often is part of the layout.
_HABIT = 3
_WRAPPING_WIDTHS = range(40, 161)


@dataclass(frozen=True)
class Line:
    text: str
    speaker: str = ""
    """Who said it in a chat, unless it was the game master."""


def tidy(text: str) -> str:
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    return _SPACE_INSIDE_MARKS.sub("", " ".join(visible.split()))


def split_label(text: str) -> tuple[str, str]:
    """`Ana: hola` is Ana and hola. The first is empty where there is no label."""
    label = _LABEL.match(text)
    return (label[1] or label[2], text[label.end() :]) if label else ("", text)


def read_lines(notes: str) -> Iterator[Line]:
    """Each paragraph, item or message."""
    lines = [tidy(_MARKUP.sub(r"\1", line)) for line in notes.strip().splitlines()]
    # Discord's fields turn the line breaks of what is pasted into spaces.
    if len(lines) == 1 and len(items := _RUN_IN_MARKER.split(lines[0])) >= _HABIT:
        lines = items
    lines = [_without_marker(line) for line in _unwrap(lines)]
    labels = Counter(split_label(line)[0] for line in lines if line)
    is_chat = sum(count for name, count in labels.items() if name and count >= _HABIT) > labels[""]
    author = ""
    for line in lines:
        # What follows a blank line may be no part of the chat, and is better left unsigned.
        if (header := _HEADER.fullmatch(line)) or not line:
            author = header[1] if header else ""
            continue
        label, rest = split_label(line)
        is_spoken = is_chat or (labels[label] >= _HABIT and _NARRATOR.search(label))
        speaker, text = (label, rest) if label and is_spoken else (author, line)
        yield Line(text, "" if _NARRATOR.search(speaker) else speaker)


def _without_marker(line: str) -> str:
    return line[marker.end() :] if (marker := _MARKER.match(line)) else line


def _unwrap(lines: Sequence[str]) -> list[str]:
    """Undo the breaks of an editor that wraps at a fixed width."""
    lengths = sorted(len(line) for line in lines if line)
    # Not the very longest, which may be a link or a table.
    width = lengths[len(lengths) * 19 // 20] if lengths else 0

    def runs_on(line: str, following: str) -> bool:
        is_full = len(line) + 1 + len(following.partition(" ")[0]) > 0.9 * width
        return is_full and bool(following) and not _MARKER.match(following)

    broken = sum(
        runs_on(line, following) and line[-1] not in ".!?" and following[0].islower()
        for line, following in pairwise(lines)
        if line
    )
    if width not in _WRAPPING_WIDTHS or broken < max(2, len(lengths) / 6):
        return list(lines)
    joints = (" " if runs_on(*pair) else "\n" for pair in pairwise([*lines, ""]))
    return "".join(line + joint for line, joint in zip(lines, joints, strict=True)).splitlines()
