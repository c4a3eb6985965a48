"""Recaps of game notes. Only `abstractive` needs torch."""
