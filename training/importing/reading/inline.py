"""Within one item: its number, its markup, and where its name ends and its text begins."""

import html
import re
from collections.abc import Sequence

from markdown_it import MarkdownIt

from model.cleanup import tidy_name
from model.words import PARTICLES

MAX_NAME_WORDS = 10

_MARKDOWN = MarkdownIt().enable("strikethrough")
# What Obsidian, Foundry and 5etools add to Markdown or HTML, with the words that a reader sees.
_EXTENSIONS = re.compile(
    r"""\[\[(?:/\w+\ |[^][|]*\|)?([^][]*)\]\](?:\{[^{}]*\})?
    | @\w+\[[^][]*\]\{([^{}]*)\}
    | \{@(?:dc\ )([^{}]*)\} | \{@\w+\ ([^{}|]*)[^{}]*\}
    | `dice:([^`]*)` | ==([^=]+)==
    | %%[^%]*%% | \[\^\w+\] | !\[\[[^][]*\]\]""",
    re.VERBOSE,
)
_BREAKING_TAG = re.compile(r"</?(?:br|p|div|li|h\d)\b", re.IGNORECASE)
_BULLET = re.compile(r"\s*(?:[-*+\u2013—]\s+(?:\[[ xX]\]\s+)?|[•·▪◦●‣]\s*)")
_RANGE = r"(?P<first>\d{1,6})(?:\s?[-\u2013]\s?(?P<last>\d{1,6}))?"
_NUMBER = re.compile(
    rf"""\s*(?P<bold>\*\*)?(?P<opener>[(\[\#])?(?:{_RANGE}|(?:[a-z]|[IVX]+)(?=[.)]\ ))
    (?P<closer>(?:\.?[º°]\.?|[.):\]](?!\d)-?|\ ?[-\u2013—](?!\d)|\t))?(?(bold)(?P<whole>\*\*)?)
    (?P<gap>\s*)""",
    re.VERBOSE,
)
_EMPHASISED = re.compile(
    r"(?:<p>)?(?:(\*{1,3}|_{1,2})(.{1,150}?)(?<!\\)\1|<(b|strong|em|i|h\d)>(.{1,150}?)</\3>)"
)
_SEPARATOR = re.compile(
    r"\t|:\s|\.-\s|\s?(?:--+|[\u2013—→]|[-=]>)\s?|\s[-|=]\s|-\s"
    r"|(?<!\b\w)(?<!\b(?:Sr|Dr|Mr|St))(?<!\b(?:Sra|Dra|Mrs|Sta|Sto))\.\s"
)
_PUNCTUATION = " \t:.,|=-\u2013—"
_ASIDE = re.compile(r"\s?[(\[][^()\[\]]*[)\]]$")
_PRICE = re.compile(
    r"\s?\((?:\w+ ){0,3}\d* ?"
    r"(?:cobres?|platas?|oros?|monedas?|piezas?|coppers?|silver|gold|p[copl]|[cgs]p|m[cop])\b[^()]*\)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"\"([^\"]*)\"|“([^”]*)”|«([^»]*)»|'([^']*)'")


def plain(markup: str) -> str:
    """The words that a reader would see, on one line."""
    source = _EXTENSIONS.sub(_visible_words, markup)
    pieces = []
    for token in _MARKDOWN.parseInline(source)[0].children or ():
        if token.type in ("text", "code_inline"):
            pieces.append(token.content)
        elif token.type.endswith("break") or _BREAKING_TAG.match(token.content):
            pieces.append(" ")
    return " ".join(html.unescape("".join(pieces)).split())


def _visible_words(match: re.Match[str]) -> str:
    return f"CD {match[3]}" if match[3] else "".join(match.groups(""))


def unnumbered(items: Sequence[str]) -> list[tuple[bool, str]]:
    """Whether each item has a bullet or a number, and the item without them.

    A number with no punctuation may belong to a name, as in "7 Pozos". It is taken for numbering
    only if it is padded, a range, or next to another of the list's numbers.
    """
    rests = [item[bullet.end() :] if (bullet := _BULLET.match(item)) else item for item in items]
    matches = [_NUMBER.match(rest) for rest in rests]
    numbers = {
        int(end) for match in matches if match for end in match.group("first", "last") if end
    }
    results = []
    for item, rest, match in zip(items, rests, matches, strict=True):
        if match and _is_numbering(match, numbers):
            still_bold = "**" if match["bold"] and not match["whole"] else ""
            results.append((True, still_bold + rest[match.end() :].rstrip()))
        else:
            results.append((rest != item, rest.strip()))
    return results


def _is_numbering(match: re.Match[str], numbers: set[int]) -> bool:
    if match["closer"] or match["whole"] or match["opener"] == "#":
        return True
    if not match["first"] or not match["gap"] or match.string[match.end() :][:1].islower():
        return False
    number = int(match["first"])
    return bool(match["last"] or match["first"][0] == "0" or numbers & {number - 1, number + 1})


def split_name(markup: str) -> tuple[str, str]:
    """An item's name, empty if it has none, and its text, both as plain words."""
    if (lead := _EMPHASISED.match(markup)) and _could_be_name(name := lead[2] or lead[4]):
        rest = re.sub(r"^\([^()]*\)", "", plain(markup[lead.end() :]))
        if (rest[:1].islower() and name[-1] not in _PUNCTUATION) or rest.startswith(","):
            return clean_name(name), clean_text(markup)  # the name opens the sentence
        return clean_name(name), _bare(rest.lstrip(_PUNCTUATION))
    text = " \t".join(map(plain, markup.split("\t")))
    name, separator, rest = _partition(text)
    # After these, a sentence may simply go on.
    needs_title = separator.strip() == "." or (rest[:1].islower() and separator[0] not in " \t")
    if rest and _could_be_name(name) and (_is_title(name, separator) or not needs_title):
        return clean_name(name), _bare(rest)
    return "", _bare(text)


def _partition(text: str) -> tuple[str, str, str]:
    """At the first separator outside brackets."""
    for found in _SEPARATOR.finditer(text, 0, 200):
        name = text[: found.start()]
        is_range = name[-1:].isdigit() and text[found.end() :][:1].isdigit()
        if name.count("(") == name.count(")") and not is_range:
            return name, found[0], text[found.end() :].lstrip(_PUNCTUATION)
    return text, "", ""


def _could_be_name(name: str) -> bool:
    return 0 < len(_ASIDE.sub("", name.strip()).split()) <= MAX_NAME_WORDS


def _is_title(name: str, separator: str) -> bool:
    """Written as a title or, before anything but a full stop, as short as one."""
    parts = _ASIDE.sub("", name.strip()).split()
    capitalised = not any(w[0].islower() for w in parts if w not in PARTICLES | {"of", "the"})
    return capitalised or (separator.strip() != "." and len(parts) <= 5 and "," not in name)


def clean_name(markup: str) -> str:
    name = _unquoted(_ASIDE.sub("", plain(markup).strip(_PUNCTUATION)).strip(_PUNCTUATION))
    return "-".join(map(tidy_name, name.lower().split("-"))) if name.isupper() else name


def clean_text(markup: str) -> str:
    return _bare(plain(markup))


def _bare(text: str) -> str:
    return _unquoted(_PRICE.sub("", " ".join(text.split())))


def _unquoted(text: str) -> str:
    return "".join(quoted.groups("")) if (quoted := _QUOTED.fullmatch(text)) else text
