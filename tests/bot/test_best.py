"""/mejores."""

import re

from tests.bot.support.loopback import COMMUNITY, PLAYER


def ranked(shown):
    return re.findall(r"Brebaje (\d+) · 👍 (\d+) 👎 (\d+)", shown.text)


async def test_a_lone_vote_ranks_below_any_majority(bot, platform):
    votes = {1: "👍", 2: "👍👍👎", 3: "👍👍", 4: "👍👎", 5: "👍👍👍"}
    async with bot(platform):
        drinks = await platform.ask("bebida", cantidad=5)
        for number, cast in votes.items():
            for player, emoji in enumerate(cast, start=PLAYER):
                await platform.press(drinks, f"{emoji} {number}", player=player)
        best = await platform.ask("mejores")
        assert ranked(best) == [("5", "3", "0"), ("3", "2", "0"), ("2", "2", "1"), ("1", "1", "0")]

        for label in "👎 5", "👎 5", "👍 4":
            await platform.press(drinks, label, player=PLAYER + 1)
        await platform.press(await platform.ask("olvidar"), "🧹 Borrar mis datos")
        assert ranked(await platform.ask("mejores", tipo="bebida")) == [
            ("4", "1", "0"),
            ("3", "1", "0"),
        ]
        assert not ranked(await platform.ask("mejores", tipo="lugar"))
        assert not ranked(await platform.ask("mejores", community=COMMUNITY + 1))


async def test_it_keeps_to_the_rules_of_today(bot, discord):
    discord.appoint(PLAYER)
    async with bot(discord):
        await discord.press(await discord.ask("bebida", tema="acelga"), "👍")
        await discord.press(await discord.ask("bebida", tono="siniestro"), "👍")
        assert len(ranked(await discord.ask("mejores"))) == 2
        await discord.ask("ajustes", bloquear="acelga", familiar="sí")
        assert not ranked(await discord.ask("mejores"))
