"""Offline work: corpus, recipes, training, evaluation and the `taberna-train` command."""
