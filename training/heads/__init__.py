"""GPT-1's four ways of fine-tuning a decoder, each measured on one of the bot's jobs."""
