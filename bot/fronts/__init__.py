"""Discord, Telegram and the console. A front only translates."""
