"""Whatever the model or a player writes stays text, and fits."""

import logging
import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.fronts.console import screen
from bot.fronts.discord import render as discord
from bot.fronts.fitting import fit
from bot.fronts.telegram import render as telegram
from bot.logs import LogFormatter
from bot.messages import Card, Reply
from tests.bot.support.fake_discord import read_markdown
from tests.bot.support.fake_telegram import read_html, utf16_length

MARKUP = st.sampled_from(
    [*"\\*_~`|<>[]()#&@:-\n ", "1.", "</b>", "&amp;", "http://", "a.com", "🍺"]
)
TEXT = st.lists(MARKUP | st.characters(categories=["L", "N", "P", "S"])).map("".join)
LONG_TEXT = st.builds(lambda text, times: f"a{text}" * times, TEXT, st.integers(1, 300))


@given(TEXT)
def test_discord_shows_any_text_literally(text):
    escaped = discord.escape(text)
    assert read_markdown(escaped) == text
    assert not re.search(r"[<>\[\]#]|://|^ *(-|\d+\.)", re.sub(r"\\.", "x", escaped), re.MULTILINE)


@given(TEXT)
def test_telegram_shows_any_text_literally(text):
    assert "".join(read_html(telegram.escape(text)).itertext()) == text


@pytest.mark.parametrize("live", ["@alguien", "t.me/grupo", "https://x", "10.0.0.1"])
def test_telegram_makes_no_link(live):
    assert telegram.escape(f"Ve a {live} ya.") == f"Ve a <code>{live}</code> ya."


@given(st.text())
def test_the_terminal_gets_no_control_code(text):
    assert screen.escape(text).replace("\n", "").isprintable()


@given(st.lists(st.builds(Card, LONG_TEXT, LONG_TEXT), min_size=1, max_size=10))
def test_any_cards_fit_a_telegram_message(cards):
    message = read_html(telegram.render_html(Reply(cards=tuple(cards))))
    assert utf16_length("".join(message.itertext())) <= 4096
    assert len(message.findall("b")) == len(cards)


def test_fitting_cuts_only_the_longest_and_no_more_than_it_must():
    reply = Reply(cards=(Card("A", "corto"), Card("B", "x" * 100)))
    fitted = fit(reply, lambda candidate: sum(len(card.body) for card in candidate.cards) <= 25)
    assert [card.body for card in fitted.cards] == ["corto", "x" * 19 + "…"]


@pytest.mark.parametrize(("logger", "is_one_line"), [("bot.tavern", False), ("discord.http", True)])
def test_no_token_reaches_a_log_even_in_a_traceback(logger, is_one_line):
    try:
        raise OSError("POST /bot12%3Asecret/getMe")
    except OSError:
        record = logging.LogRecord(
            logger, logging.ERROR, "", 0, "Token %s", ("12:secret",), sys.exc_info()
        )
    logged = LogFormatter(["12:secret"]).format(record)
    assert "Token [token]" in logged
    assert "/bot[token]/getMe" in logged
    assert "secret" not in logged
    assert ("\n" not in logged) == is_one_line
