"""The chat commands and their buttons, each written once for every front."""
