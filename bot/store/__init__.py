"""Texts, votes, moderation and consent, in SQLite."""
