"""What the tests of menus, secrets and collections share."""

from tests.bot.support.loopback import PLAYER
from tests.bot.support.waiting import until

MENU_KINDS = ("bebida", "comida", "lugar")
STRANGER = PLAYER + 1
MODERATOR = PLAYER + 2


async def take_file(platform):
    """The name and content of the next file that the bot sends."""
    return await until(lambda: platform.files and platform.files.pop(0))


async def remove(platform, shown, text_id):
    """Report a text and have a moderator remove it. Returns the moderator's card."""
    platform.appoint(MODERATOR)
    await platform.press(shown, None, f"report:{text_id}")
    card = await platform.ask("revisar", player=MODERATOR)
    await platform.press_for_edit(card, "❌ Retirar", player=MODERATOR)
    return card
