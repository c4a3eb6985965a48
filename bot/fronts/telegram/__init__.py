"""Telegram, through python-telegram-bot: private chats, groups and forum topics."""
