"""Finds what a chat client would turn into a link."""

import re
import unicodedata

from model.screening.tokens import is_invisible

_DOMAINS = (
    "com net org info biz edu gov io gg ly co tv cc ai app dev xyz top site online shop store club "
    "link click live fun vip pro xxx onion eu us uk ru cn tk ml ws fr br mx ar cl pe uy"
)
# Also Spanish words: with a capital, they open a sentence that lacks its space.
_WORDLIKE_DOMAINS = "es me de ve ES ME"
_LINK = re.compile(
    r"[a-z]://|\bwww\.\w|\w\.[a-z]{2,24}/|\b\d{1,3}(?:\.\d{1,3}){3}[:/]"
    rf"|\w\.(?:{'|'.join(_DOMAINS.split())}|(?-i:{'|'.join(_WORDLIKE_DOMAINS.split())}))\b",
    re.IGNORECASE,
)


def find_links(text: str) -> list[str]:
    return [chunk for chunk in text.split() if _LINK.search(_as_resolved(chunk))]


def _as_resolved(chunk: str) -> str:
    if chunk.isascii():
        return chunk
    visible = "".join(character for character in chunk if not is_invisible(character))
    return unicodedata.normalize("NFKC", visible).replace("\N{IDEOGRAPHIC FULL STOP}", ".")
