"""Trains and measures the screening classifier."""
