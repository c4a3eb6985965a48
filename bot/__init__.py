"""The chat bot: commands, the three fronts, the store and the `taberna` command."""
