"""What the tests of moderation and privacy do again and again."""

import time

from tests.bot.support.loopback import PLAYER
from tests.bot.support.waiting import until

MODERATOR = PLAYER + 100


class Clock:
    """The real time, which a test can put forward."""

    def __init__(self):
        self.ahead = 0

    def __call__(self):
        return time.time() + self.ahead


async def adjust(platform, **options):
    platform.appoint(MODERATOR)
    return await platform.ask("ajustes", player=MODERATOR, **options)


async def open_desk(platform):
    await adjust(platform, canal=platform.desk)
    assert "Aquí enviaré" in (await platform.next_card()).text


async def report(platform, shown, label="🚩", players=1):
    data = shown.buttons[label]
    return [await platform.press(shown, None, data, player=PLAYER + n) for n in range(players)]


async def judge(platform, card, caption, player=MODERATOR):
    [label] = await until(lambda: [label for label in card.buttons if caption in label])
    return await platform.press(card, label, player=player)


async def comes_to_show(shown, words):
    await until(lambda: words in shown.text)
