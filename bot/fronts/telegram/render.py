"""Replies in Telegram's terms."""

import html
import re
from collections.abc import Callable, Sequence
from typing import Any

from telegram import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
    LinkPreviewOptions,
)
from telegram.constants import CallbackQueryLimit, MessageLimit, ParseMode

from bot import spanish
from bot.fronts.fitting import fit
from bot.messages import Card, Reply

# Telegram turns these into mentions and links even in plain text, but not inside <code>.
_LIVE_WORD = re.compile(r"@\w|\w\.[^\W\d]{2}|://|(?:\d+\.){3}\d")


def escape(text: str) -> str:
    def escape_word(word: re.Match[str]) -> str:
        escaped = html.escape(word[0], quote=False)
        return f"<code>{escaped}</code>" if _LIVE_WORD.search(word[0]) else escaped

    return re.sub(r"\S+", escape_word, text)


def render(reply: Reply) -> dict[str, Any]:
    """The arguments with which a message is sent or edited."""
    return {
        "text": render_html(reply),
        "parse_mode": ParseMode.HTML,
        "reply_markup": _keyboard(reply),
        "link_preview_options": LinkPreviewOptions(is_disabled=True),
    }


def render_html(reply: Reply) -> str:
    def fits(candidate: Reply) -> bool:
        shown = _lay_out(candidate, lambda text, _tag: text)
        return _utf16_length(shown) <= MessageLimit.MAX_TEXT_LENGTH

    return _lay_out(fit(reply, fits), _mark_up)


def render_toast(reply: Reply) -> str:
    limit = CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH
    return fit(reply, lambda candidate: _utf16_length(candidate.text) <= limit).text


def render_samples(cards: Sequence[Card]) -> dict[str, Any]:
    """The arguments with which an inline query is answered."""
    results = [
        InlineQueryResultArticle(
            str(number),
            card.title,
            InputTextMessageContent(render_html(Reply(cards=(card,))), ParseMode.HTML),
            description=card.body,
        )
        for number, card in enumerate(cards)
    ]
    button = InlineQueryResultsButton(spanish.inline.ASK_IN_CHAT, start_parameter="inline")
    # Telegram would otherwise show everyone the same texts for five minutes.
    return {"results": results, "button": button, "cache_time": 0, "is_personal": True}


def _keyboard(reply: Reply) -> InlineKeyboardMarkup | None:
    rows = [
        [InlineKeyboardButton(button.label, callback_data=button.data) for button in row]
        for row in reply.buttons
    ]
    return InlineKeyboardMarkup(rows) if rows else None


def _lay_out(reply: Reply, style: Callable[[str, str], str]) -> str:
    paragraphs = [[(reply.text, "")]]
    paragraphs += [
        [(card.title, _title_tag(card)), (card.body, ""), (card.note, "i")] for card in reply.cards
    ]
    blocks = ("\n".join(style(text, tag) for text, tag in lines if text) for lines in paragraphs)
    return "\n\n".join(filter(None, blocks))


def _title_tag(card: Card) -> str:
    return f'a href="{html.escape(card.link)}"' if card.link else "b"


def _mark_up(text: str, tag: str) -> str:
    return f"<{tag}>{escape(text)}</{tag.split()[0]}>" if tag else escape(text)


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
