"""Telegram's webhook mode. The fake takes down the webhook, and the test posts to it."""

import socket

import aiohttp
import pytest

from bot.fronts.telegram import webhook
from tests.bot.support.fake_telegram import FakeTelegram
from tests.bot.support.waiting import until


class HookedTelegram(FakeTelegram):
    def __init__(self, port, session):
        super().__init__()
        self.port = port
        self.status = {"url": "", "has_custom_certificate": False, "pending_update_count": 0}
        self._session = session

    @property
    def settings(self):
        url = f"http://127.0.0.1:{self.port}/taberna"
        return super().settings | {"TELEGRAM_WEBHOOK_URL": url, "TELEGRAM_WEBHOOK_PORT": self.port}

    async def post(self, headers=None, **body):
        """Post the latest update as Telegram would, but for what is given. Returns the status."""
        hook = self.calls["setWebhook"][-1]
        signed = {webhook.SECRET_HEADER: hook["secret_token"]}
        async with self._session.post(
            hook["url"],
            headers=signed if headers is None else headers,
            **(body or {"json": self.unconfirmed[-1]}),
        ) as response:
            return response.status

    async def _result(self, method, call):
        if method == "setWebhook":
            self.status["url"] = call["url"]
        return self.status if method == "getWebhookInfo" else await super()._result(method, call)


@pytest.fixture
async def telegram(unused_tcp_port, caplog):
    caplog.set_level("INFO", webhook.__name__)
    async with (
        aiohttp.ClientSession() as session,
        HookedTelegram(unused_tcp_port, session).running() as server,
    ):
        yield server


async def logged(caplog, words):
    await until(lambda: words in caplog.text)


async def test_updates_are_served_once_and_without_polling(bot, telegram, caplog, query):
    async with bot(telegram):
        await logged(caplog, "taking updates")
        chat = telegram.say("/bebida")
        assert [await telegram.post(), await telegram.post()] == [200, 200]
        drink = await telegram.next_message(chat)
        press = telegram.start_press(drink.buttons["👍"])
        await telegram.post()
        assert "Voto guardado" in (await telegram.toast(press)).text
    assert query("SELECT count(*) FROM requests") == [(1,)]
    assert "callback_query" in telegram.calls["setWebhook"][0]["allowed_updates"]
    assert telegram.calls["getUpdates"] == telegram.calls["deleteWebhook"] == []


async def test_only_telegram_is_heard(bot, telegram, caplog):
    async with bot(telegram):
        await logged(caplog, "taking updates")
        telegram.say("/bebida")
        for headers in {}, *({webhook.SECRET_HEADER: guess} for guess in ["", "wrong", "año"]):
            assert await telegram.post(headers) == 403
    assert telegram.calls["sendMessage"] == []
    assert telegram.calls["setWebhook"][0]["secret_token"] not in caplog.text


async def test_an_unreadable_update_is_skipped(bot, telegram, caplog):
    bodies = [b"", b"\xff", b"[]", b"null", b"{}", b'{"update_id": 1, "message": {"date": "x"}}']
    async with bot(telegram):
        await logged(caplog, "taking updates")
        assert {await telegram.post(data=body) for body in bodies} == {200}
    assert caplog.text.count("cannot be read") == len(bodies)


async def test_a_slow_order_does_not_keep_telegram_waiting(bot, telegram, stage, caplog):
    async with bot(telegram):
        await logged(caplog, "taking updates")
        with stage.holding("writing"):
            chat = telegram.say("/bebida lento")
            assert await telegram.post() == 200
        assert (await telegram.next_message(chat)).buttons


async def test_a_port_in_use_is_named_and_waited_for(bot, telegram, caplog):
    with socket.create_server(("127.0.0.1", telegram.port)) as rival:
        async with bot(telegram):
            await logged(caplog, "address already in use")
            rival.close()
            await logged(caplog, "taking updates")


async def test_failed_deliveries_are_logged_and_a_lost_webhook_is_set_again(
    bot, telegram, caplog, monkeypatch
):
    monkeypatch.setattr(webhook, "WATCH_SECONDS", 0.01)
    telegram.status |= {"pending_update_count": 3, "last_error_message": "SSL error"}
    async with bot(telegram):
        await logged(caplog, "/taberna: SSL error")
        telegram.status["url"] = ""
        await until(lambda: telegram.status["url"])
    assert "Another program is using TELEGRAM_TOKEN" in caplog.text
