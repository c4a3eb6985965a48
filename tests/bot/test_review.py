"""Reports, cards and verdicts, through the real libraries."""

import asyncio
import time
from datetime import timedelta

from bot import courier, spanish
from bot.home import Home
from bot.store import posts
from bot.store.cases import OPERATOR, Cases, Decision
from bot.store.database import open_database
from bot.store.vault import Vault
from tests.bot.support.community import MODERATOR, adjust, comes_to_show, judge, open_desk, report
from tests.bot.support.fake_telegram import chat_of, group, user
from tests.bot.support.loopback import COMMUNITY, PLAYER
from tests.bot.support.waiting import until

APPROVE, REMOVE, UNDO = "Aprobar", "Retirar", "Deshacer"


async def test_reports_merge_and_hide_and_a_verdict_can_be_undone(bot, platform, query):
    async with bot(platform):
        await open_desk(platform)
        drinks = await platform.ask("bebida", tema="luna", cantidad=2)
        vote = drinks.buttons["👍 2"]
        await report(platform, drinks, "🚩 2")
        card = await platform.next_card()
        assert all(part in card.text for part in ["Texto 2", "bebida tema:luna", "scripted"])
        assert "https://" in str(card.payload)

        receipts = await report(platform, drinks, "🚩 2", players=3)
        assert ["oculto" in receipt.text for receipt in receipts] == [False, False, True]
        await comes_to_show(drinks, "2. Oculto")
        await comes_to_show(card, "jugadores (3)")
        assert "Brebaje 2" not in drinks.text
        assert list(drinks.buttons) == ["👍 1", "👎 1", "⭐ 1", "🚩 1", "🔁"]
        assert (await platform.press(drinks, None, vote)).text == spanish.orders.WITHDRAWN

        await judge(platform, card, REMOVE)
        await comes_to_show(drinks, "2. Retirado")
        await until(lambda: "retirado por ximena" in card.text.lower())
        await judge(platform, card, UNDO)
        await comes_to_show(drinks, "2. Oculto")
        await judge(platform, card, APPROVE)
        await comes_to_show(drinks, "2. Brebaje 2")
        [again] = await report(platform, drinks, "🚩 2")
        assert again.text == spanish.review.ALREADY_APPROVED
    assert query("SELECT decision FROM verdicts") == [("removed",), ("undone",), ("approved",)]
    assert query("SELECT count(*) FROM votes") == [(0,)]
    assert query("SELECT count(*) FROM posts WHERE view = 'case'") == [(1,)]


async def test_one_of_ten_is_picked_and_a_reporter_is_limited(bot, platform, query):
    async with bot(platform):
        picker = await platform.press(await platform.ask("bebida", cantidad=10), "🚩")
        receipts = [await platform.press(picker, f"🚩 {number}") for number in range(5, 11)]
    assert receipts[-1].text == spanish.review.TOO_MANY_REPORTS
    assert query("SELECT text_id FROM cases ORDER BY 1") == [(n,) for n in range(5, 10)]


async def test_the_queue_is_private_and_can_be_walked(bot, platform):
    platform.appoint(MODERATOR)
    async with bot(platform):
        drinks = await platform.ask("bebida", cantidad=2)
        for label in "🚩 1", "🚩 2":
            await report(platform, drinks, label)
        assert (await platform.ask("revisar")).text == spanish.review.MODERATORS_ONLY
        first = await platform.ask("revisar", player=MODERATOR)
        assert first.discreet
        assert "pendientes: 2" in first.text
        second = await judge(platform, first, "Siguiente")
        assert "Caso 2" in second.text
        await judge(platform, first, APPROVE)
        await judge(platform, second, REMOVE)
        assert (await judge(platform, second, "Siguiente")).text == spanish.review.NONE_PENDING
        latest = await platform.ask("revisar", player=MODERATOR, ver="decididos")
        assert "Caso 2" in latest.text
        assert "Caso 1" in (await judge(platform, latest, "Anterior")).text


async def test_a_card_fits_whatever_the_text(bot, platform):
    async with bot(platform):
        await open_desk(platform)
        for cue in "largo", "estrellas", "jarras":
            await report(platform, await platform.ask("bebida", tema=cue))
            card = await platform.next_card()
            assert "Estado: pendiente" in card.text
            assert len(card.buttons) == 3


async def test_of_two_verdicts_at_once_the_first_wins(bot, platform, query):
    platform.appoint(MODERATOR + 1)
    async with bot(platform):
        await open_desk(platform)
        await report(platform, await platform.ask("bebida"))
        card = await platform.next_card()
        presses = {MODERATOR: "approve:1", MODERATOR + 1: "remove:1"}
        answers = await asyncio.gather(
            *(platform.press(card, None, data, player=player) for player, data in presses.items())
        )
        assert sum(spanish.review.TOO_LATE in answer.text for answer in answers) == 1
        assert query("SELECT count(*) FROM verdicts") == [(1,)]

        for data in "undo:1", "remove:1", "undo:1":
            stale = await platform.press(card, None, data, player=MODERATOR)
        assert spanish.review.NOT_UNDONE in stale.text
    assert query("SELECT status FROM texts") == [("removed",)]


async def test_rights_are_checked_at_each_press_and_end_at_the_community(bot, platform, query):
    listed = f"discord:{PLAYER + 7},telegram:{PLAYER + 7}"
    async with bot(platform, taberna_moderators=listed):
        await open_desk(platform)
        await report(platform, await platform.ask("bebida"))
        card = await platform.next_card()

        platform.appoint(MODERATOR, COMMUNITY + 1)
        for data in "remove:1", "next:1", "remove:99", "undo:99":
            refusal = await platform.press(card, None, data, COMMUNITY + 1, MODERATOR)
            assert refusal.text == spanish.faults.UNKNOWN_BUTTON
        elsewhere = await platform.ask("revisar", COMMUNITY + 1, MODERATOR)
        assert elsewhere.text == spanish.review.NONE_PENDING

        platform.demote(MODERATOR)
        for player in PLAYER, MODERATOR:
            refusal = await judge(platform, card, REMOVE, player)
            assert (refusal.text, refusal.discreet) == (spanish.review.MODERATORS_ONLY, True)
        assert query("SELECT status FROM texts") == [("shown",)]
        await judge(platform, card, REMOVE, PLAYER + 7)
    assert query("SELECT status FROM texts") == [("removed",)]


async def test_what_screening_held_back_is_queued_but_does_not_flood(bot, platform, query):
    async with bot(platform):
        await open_desk(platform)
        for _ in range(5):
            drink = await platform.ask("bebida", tema="dudoso")
            assert "Texto dudoso" not in drink.text
        card = await platform.next_card()
        assert "Palabras señaladas: dudoso" in card.text
        for data in "up:2", "report:2":
            assert (await platform.press(drink, None, data)).text == spanish.faults.UNKNOWN_BUTTON
    assert query("SELECT count(*) FROM cases") == [(3,)]


async def test_a_verdict_from_the_terminal_reaches_the_chat_despite_a_fault(
    bot, discord, home, monkeypatch
):
    monkeypatch.setattr(courier, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(posts, "RETRY_SECONDS", 0.05)
    discord.age = timedelta(minutes=16)
    async with bot(discord):
        drink = await discord.ask("bebida")
        await report(discord, drink)
        discord.fail("patch", 503, message="Down")
        async with open_database(Home(home).database) as database:
            cases = Cases(database, Vault(Home(home).load_key()), time.time)
            [case] = await cases.pending(limit=5)
            assert await cases.decide(OPERATOR, case.text_id, Decision.REMOVED)
        await comes_to_show(drink, "Retirado")
    assert drink.buttons == {}


async def test_a_card_admits_that_a_message_could_not_be_edited(bot, discord):
    async with bot(discord):
        await open_desk(discord)
        discord.age = timedelta(minutes=16)
        await report(discord, await discord.ask("bebida"))
        card = await discord.next_card()
        discord.fail("patch", 403, code=50001, message="Missing Access")
        await judge(discord, card, REMOVE)
        await comes_to_show(card, spanish.review.STUCK)


async def test_no_card_goes_where_players_can_read_it(bot, discord, caplog):
    async with bot(discord):
        assert (await adjust(discord, canal=77)).text == spanish.settings.DESK_IS_PUBLIC
        discord.appoint(MODERATOR, COMMUNITY + 1)
        foreign = await discord.ask("ajustes", COMMUNITY + 1, MODERATOR, canal=discord.desk)
        assert foreign.text == spanish.settings.DESK_IS_FOREIGN
        await open_desk(discord)
        discord.private_channels.clear()
        await report(discord, await discord.ask("bebida"))
        await until(lambda: "opened to everyone" in caplog.text)
    assert discord.cards == []


async def test_telegram_never_falls_back_to_the_group(bot, telegram):
    async with bot(telegram):
        assert (await adjust(telegram, canal=-COMMUNITY)).text == spanish.settings.DESK_IS_PUBLIC
        assert (await adjust(telegram, canal=-123)).text == spanish.settings.DESK_IS_FOREIGN
        await report(telegram, await telegram.ask("bebida"))
        telegram.fail("sendMessage", 403, description="Forbidden: bot can't initiate conversation")
        refusal = await telegram.ask("revisar", player=MODERATOR)
        assert refusal.text == spanish.faults.OPEN_PRIVATE_CHAT


async def test_a_player_is_not_the_moderator_of_their_private_chat(bot, telegram):
    async def say(text):
        return await telegram.next_message(telegram.say(text, chat_of(PLAYER)))

    async with bot(telegram):
        drink = await say("/bebida")
        await report(telegram, drink)
        await comes_to_show(drink, "Oculto")
        assert (await say("/revisar")).text == spanish.review.MODERATORS_ONLY
        assert "solo puedes cambiar" in (await say("/ajustes cupo_jugador:60")).text
        assert "Modo familiar: sí" in (await say("/ajustes familiar si")).text


async def test_the_placeholder_user_carries_no_rights(bot, telegram):
    async def say(text, mask, placeholder):
        sender = {"from": user(placeholder), "sender_chat": mask}
        return (await telegram.next_message(telegram.say(text, **sender))).text

    async with bot(telegram, taberna_moderators="telegram:1087968824,telegram:136817688"):
        await report(telegram, await telegram.ask("bebida"))
        for mask, user_id in (group(2), 1087968824), ({"id": -3, "type": "channel"}, 136817688):
            assert (
                await say("/ajustes familiar:sí", mask, user_id) == spanish.review.MODERATORS_ONLY
            )
        assert "Modo familiar: sí" in await say("/ajustes familiar:sí", group(), 1087968824)
        assert await say("/revisar", group(), 1087968824) == spanish.faults.ANONYMOUS


async def test_a_group_and_its_desk_become_supergroups(bot, telegram, query):
    moved, old_desk = COMMUNITY + 50, telegram.desk
    async with bot(telegram):
        await open_desk(telegram)
        await adjust(telegram, familiar="sí")
        drinks = await telegram.ask("bebida", cantidad=2)
        await report(telegram, drinks, "🚩 1")
        await telegram.next_card()

        telegram.say(None, migrate_to_chat_id=-moved)
        telegram.say(None, group(moved), migrate_from_chat_id=-COMMUNITY)
        assert "Voto" in (await telegram.press(drinks, "👍 1", community=moved)).text
        await until(lambda: telegram.offers)  # or it would meet the fault meant for the card

        # The desk's move is learnt only by sending to it.
        telegram.desk = old_desk - 1
        telegram.appoint(MODERATOR, moved)
        telegram.fail("sendMessage", 400, parameters={"migrate_to_chat_id": telegram.desk})
        await telegram.press(drinks, "🚩 2", community=moved)
        await judge(telegram, await telegram.next_card(), REMOVE)
    async with bot(telegram):
        refusal = await telegram.ask("bebida", moved, tono="siniestro")
        assert refusal.text == spanish.screening.NO_SINISTER
        queue = await telegram.ask("revisar", -telegram.desk, MODERATOR)
        assert "Caso 1" in queue.text
        assert queue.payload["chat_id"] == telegram.desk
    assert query("SELECT status FROM texts") == [("shown",), ("removed",)]
