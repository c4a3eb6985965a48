import time

import pytest

from bot import spanish
from bot.errors import FatalError
from tests.bot.support.fake_telegram import group, read_html, user
from tests.bot.support.loopback import COMMUNITY, PLAYER
from tests.bot.support.waiting import until

PRIVATE = {"id": PLAYER, "type": "private"}
FORUM = group() | {"is_forum": True}


async def test_typed_options_in_a_private_chat(bot, telegram, stage):
    async with bot(telegram):
        shown = await telegram.next_message(telegram.say("/bebida 3 SINIESTRA de dragon", PRIVATE))
    [[order]] = stage.batches
    assert (order.count, order.tone, order.themes) == (3, "siniestro", ("dragon",))
    assert "reply_parameters" not in shown.payload


async def test_a_private_chat_is_never_met_with_silence(bot, telegram):
    async with bot(telegram):
        assert "/bebida" in (await telegram.next_message(telegram.say("/start x", PRIVATE))).text
        for text in ["hola", "/cerveza"]:
            shown = await telegram.next_message(telegram.say(text, PRIVATE))
            assert shown.text == spanish.faults.UNKNOWN_COMMAND


async def test_a_group_is_answered_only_when_it_speaks_to_us(bot, telegram):
    async with bot(telegram):
        telegram.say("/bebida@other_bot")
        telegram.say("/tirada 2d6")
        telegram.say("una /bebida, por favor")
        telegram.say("/bebida fría", update="edited_message")
        telegram.say("/bebida de ayer", date=int(time.time()) - 3600)
        shown = await telegram.next_message(telegram.say("/BEBIDA@Taberna_Bot luna"))
    assert "sobre luna" in shown.text
    assert shown.payload["reply_parameters"]["allow_sending_without_reply"]
    assert len(telegram.calls["sendMessage"]) == 1


async def test_only_a_real_topic_gets_a_thread_id(bot, telegram):
    in_topic = {"message_thread_id": 9, "is_topic_message": True}
    async with bot(telegram):
        general = await telegram.next_message(telegram.say("/bebida", FORUM, message_thread_id=5))
        topic = await telegram.next_message(telegram.say("/bebida", FORUM, **in_topic))
        telegram.start_press(topic.buttons["🔁"], FORUM, **in_topic)
        another = await telegram.next_message(FORUM["id"])
    assert "message_thread_id" not in general.payload
    assert topic.payload["message_thread_id"] == another.payload["message_thread_id"] == 9


async def test_placeholder_senders_are_told_apart(bot, telegram, query):
    anonymous_admin, channel_post = {"from": user(1087968824)}, {"from": user(136817688)}
    async with bot(telegram):
        for chat in group(1), group(2):
            telegram.say("/bebida", chat, sender_chat=chat, **anonymous_admin)
        for channel in 3, 4:
            telegram.say("/bebida", sender_chat={"id": -channel, "type": "channel"}, **channel_post)
        await until(lambda: len(telegram.calls["sendMessage"]) == 4)
    assert query("SELECT count(DISTINCT player) FROM requests") == [(4,)]


async def test_a_mention_is_not_left_for_telegram_to_ping(bot, telegram):
    async with bot(telegram):
        drink = await telegram.ask("bebida", tema="raro")
    assert {code.text for code in read_html(drink.payload["text"]).iter("code")} == {"@everyone"}


async def test_a_vote_counts_when_its_query_is_too_old(bot, telegram, query):
    async with bot(telegram):
        drink = await telegram.ask("bebida")
        telegram.fail("answerCallbackQuery", 400, description="Bad Request: query is too old")
        telegram.start_press(drink.buttons["👍"], date=0)
        await until(lambda: telegram.calls["answerCallbackQuery"])
        assert query("SELECT value FROM votes") == [(1,)]


async def test_flipping_a_vote_under_flood_control_keeps_the_last(bot, telegram, query):
    async with bot(telegram):
        drink = await telegram.ask("bebida")
        telegram.fail("answerCallbackQuery", 429, times=25, parameters={"retry_after": 30})
        for flip in range(25):
            telegram.start_press(drink.buttons["👍" if flip % 2 else "👎"])
        await until(lambda: len(telegram.calls["answerCallbackQuery"]) == 25)
        assert (await telegram.ask("bebida", community=COMMUNITY + 1)).buttons
    assert query("SELECT value FROM votes") == [(-1,)]


async def test_flood_control_delays_only_its_own_chat(bot, telegram):
    telegram.fail("sendMessage", 429, parameters={"retry_after": 2})
    async with bot(telegram):
        flooded = telegram.say("/ayuda")
        await until(lambda: telegram.calls["sendMessage"])
        other = telegram.say("/ayuda", PRIVATE)
        await telegram.next_message(flooded)
    assert [call["chat_id"] for call in telegram.calls["sendMessage"]] == [flooded, other, flooded]


async def test_a_chat_that_blocked_the_bot_is_not_retried(bot, telegram, caplog):
    telegram.fail("sendMessage", 403, description="Forbidden: bot was blocked by the user")
    async with bot(telegram):
        telegram.say("/ayuda", PRIVATE)
        await until(lambda: caplog.records)
        assert (await telegram.ask("bebida")).buttons
    assert len(telegram.calls["sendMessage"]) == 2
    [line] = caplog.messages
    assert "blocked by the user" in line


async def test_nothing_is_served_twice_across_a_restart(bot, telegram):
    async with bot(telegram):
        await telegram.ask("ayuda")
    assert telegram.unconfirmed == []
    for poll in telegram.calls["getUpdates"]:
        assert poll["allowed_updates"] == ["message", "callback_query", "inline_query"]


async def test_a_token_revoked_while_running_ends_the_last_platform(bot, telegram, caplog):
    telegram.fail("getUpdates", 401, description="Unauthorized")
    with pytest.raises(FatalError, match="No platform is left"):
        async with bot(telegram) as serving:
            await until(serving.done)
    assert caplog.messages == ["Telegram rejected the token; check TELEGRAM_TOKEN"]


async def test_inline_mode_offers_ready_texts_and_orders_none(bot, telegram, stage, query):
    stage.shelf_texts = 1
    async with bot(telegram):
        while len((answer := await telegram.search_inline(""))["results"]) < 10:
            pass
        assert answer["cache_time"] == 0
        [result] = (await telegram.search_inline("un lugar SINIESTRO"))["results"]
        assert "Lugar · tono siniestro" in result["input_message_content"]["message_text"]
        assert (await telegram.search_inline("dragón"))["results"] == []
    assert query("SELECT * FROM requests") == []


async def test_a_mistyped_command_gets_a_suggestion_even_in_a_group(bot, telegram):
    async with bot(telegram):
        telegram.say("/dados 2d6")
        assert "¿Querías decir /bebida?" in (await telegram.ask("bebdia")).text


async def test_an_order_needs_no_command_in_a_private_chat(bot, telegram):
    async with bot(telegram):
        chat = telegram.say("Dame dos bebidas de dragón", {"id": PLAYER, "type": "private"})
        assert (await telegram.next_message(chat)).text.count("sobre dragón") == 2
