"""Brings a maintainer's own lists into their corpus; docs/importing.md describes it."""
