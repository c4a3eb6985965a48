from bot.serving.supervisor import *  # noqa: F403
