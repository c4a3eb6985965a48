"""Texts and votes, in SQLite."""
