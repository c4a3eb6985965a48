"""Measuring a bundle: what it is asked, automatic measures, and blind grading."""
