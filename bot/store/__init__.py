"""Texts, votes, collections, moderation and consent, in SQLite."""
