"""Discord, through discord.py: slash commands, embeds and buttons."""
