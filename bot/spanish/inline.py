"""Telegram's inline mode."""

ASK_IN_CHAT = "Para un tema a tu gusto, escríbeme"
