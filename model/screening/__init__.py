"""Decides what may be shown: word rules, a link rule and a small classifier. Needs no torch."""

from model.screening.screen import Screen
from model.screening.verdict import Reason, Verdict

__all__ = ["Reason", "Screen", "Verdict"]
