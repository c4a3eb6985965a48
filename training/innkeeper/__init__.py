"""Builds and measures what the innkeeper listens with."""
