"""Telegram's Bot API on loopback, with its limits, and the players on the other side of it."""

import itertools
import json
import time
from collections import defaultdict
from xml.etree import ElementTree

from aiohttp import web

from bot import spanish
from tests.bot.support.loopback import COMMUNITY, PLAYER, Loopback, Shown
from tests.bot.support.specs import telegram_faults
from tests.bot.support.waiting import until

TOKEN = "4242:telegram-token-for-tests"
BOT = {"id": 4242, "is_bot": True, "first_name": "Taberna", "username": "taberna_bot"}
STRINGS = {
    "text",
    "parse_mode",
    "callback_query_id",
    "file_id",
    "url",
    "secret_token",
    "inline_query_id",
}


def read_html(markup):
    """Raises ParseError, as Telegram would, for a stray `<` or `&`."""
    return ElementTree.fromstring(f"<message>{markup}</message>")


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


def user(player):
    return {"id": player, "is_bot": False, "first_name": "Ximena", "username": "ximena_rol"}


def group(community=COMMUNITY):
    return {"id": -community, "type": "supergroup", "title": "Los Jueves"}


def chat_of(chat_id):
    return group(-chat_id) if chat_id < 0 else {"id": chat_id, "type": "private"}


class FakeTelegram(Loopback):
    desk = -8_003_003_003
    """The moderators' group."""

    def __init__(self):
        super().__init__()
        self.app.router.add_post("/bot{token}/{method}", self._handle)
        self.app.router.add_get("/file/bot{token}/documents/{number}", self._download)
        self.calls = defaultdict(list)
        self.unconfirmed = []
        self.commands = None
        self._ids = itertools.count(1)
        self._unread = defaultdict(list)
        self._toasts = {}
        self.offers = []
        self.files = []
        self.strangers = set()
        """The players who have never opened a chat with the bot."""
        self.departed = set()
        """The players who have left every group."""
        self._admins = set()
        self._posted = {}

    @property
    def settings(self):
        return {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": self.url}

    # The players' side

    def appoint(self, player, community=COMMUNITY):
        self._admins |= {(-community, player), (self.desk, player)}

    def demote(self, player):
        self._admins = {(chat, admin) for chat, admin in self._admins if admin != player}

    async def ask(self, name, community=COMMUNITY, player=PLAYER, **options):
        typed = " ".join(f"{option}:{value}" for option, value in options.items())
        chat = self.say(f"/{name} {typed}", chat=group(community), **{"from": user(player)})
        return await self._follow(await self.next_message(chat), player)

    async def attach(self, name, content, size=None):
        document = self.document(content, size)
        return await self.next_message(self.say(None, caption=f"/{name}", document=document))

    def document(self, content, size=None):
        number = self._upload(content)
        return {
            "file_id": f"f{number}",
            "file_unique_id": number,
            "file_size": size or len(content),
        }

    async def press(self, shown, label, data=None, community=None, player=PLAYER):
        """In the chat where the message is, unless told otherwise."""
        chat = -community if community else shown.payload["chat_id"]
        toast = await self._tap(shown, data or shown.buttons[label], chat, player)
        brings_cards = toast.text.startswith("Casos") or not toast.text
        return await (self.next_message(chat) if brings_cards else self._follow(toast, player))

    async def press_for_message(self, shown, label, player=PLAYER):
        """Returns the message that follows the toast, in whichever chat it is."""
        chat = shown.payload["chat_id"]
        toast = await self._tap(shown, shown.buttons[label], chat, player)
        if toast.text == spanish.faults.SENT_PRIVATELY:
            return await self._follow(toast, player)
        message = await self.next_message(chat)
        message.discreet = chat == player
        is_elsewhere = message.text == spanish.orders.REVEALED_THERE
        return await self.next_message(-COMMUNITY) if is_elsewhere else message

    async def press_for_edit(self, shown, label, player=PLAYER):
        before = shown.payload
        await self._tap(shown, shown.buttons[label], before["chat_id"], player)
        return await until(lambda: shown.payload is not before and shown)

    async def search_inline(self, text):
        """Returns the bot's answer."""
        query = {"id": str(next(self._ids)), "from": user(PLAYER), "query": text, "offset": ""}
        self._queue(inline_query=query)
        answers = self.calls["answerInlineQuery"]
        return await until(lambda: answers and answers.pop())

    async def _tap(self, shown, data, chat, player):
        [number] = [number for number, posted in self._posted.items() if posted is shown] or [0]
        return await self.toast(self.start_press(data, chat_of(chat), player, message_id=number))

    async def next_card(self):
        return await self.next_message(self.desk)

    async def _follow(self, shown, player):
        """Go to the private chat when sent there."""
        if shown.text != spanish.faults.SENT_PRIVATELY:
            return shown
        shown = await self.next_message(player)
        shown.discreet = True
        return shown

    def say(self, text, chat=None, update="message", **fields):
        """Returns the chat's id."""
        message = self._message(chat or group(), text=text, **{"from": user(PLAYER), **fields})
        self._queue(**{update: message})
        return message["chat"]["id"]

    def start_press(self, data, chat=None, player=PLAYER, **fields):
        query = {"id": str(next(self._ids)), "from": user(player), "chat_instance": "1"}
        message = self._message(chat or group(), **fields)
        self._queue(callback_query={**query, "data": data, "message": message})
        return query["id"]

    async def toast(self, query):
        return await until(lambda: self._toasts.get(query))

    async def next_message(self, chat_id):
        return await until(lambda: self._unread[chat_id] and self._unread[chat_id].pop(0))

    def _message(self, chat, **fields):
        return {"message_id": next(self._ids), "date": int(time.time()), "chat": chat, **fields}

    def _queue(self, **update):
        self.unconfirmed.append({"update_id": next(self._ids), **update})

    # The bot's side

    async def _handle(self, request):
        method = request.match_info["method"]
        form = await request.post()
        call = {name: self._read_field(name, value) for name, value in form.items()}
        if method == "editMessageMedia":  # its file comes in a field that `media` names
            del call[call["media"]["media"].removeprefix("attach://")]
        self.calls[method].append(call)
        if request.match_info["token"] != TOKEN:
            return _error(401, description="Unauthorized")
        if fault := self.next_fault(method):
            return _error(fault[0], **fault[1])
        if call.get("chat_id") in self.strangers:
            return _error(403, description="Forbidden: bot can't initiate conversation with a user")
        if faults := telegram_faults(method, call) + list(_limit_faults(method, call)):
            self.violations += faults
            return _error(400, description=f"Bad Request: {faults[0]}")
        return web.json_response({"ok": True, "result": await self._result(method, call)})

    def _read_field(self, name, value):
        if isinstance(value, web.FileField):
            self.files.append((value.filename, value.file.read()))
            return value.filename
        return value if name in STRINGS else json.loads(value)

    async def _result(self, method, call):
        match method:
            case "getMe":
                return BOT
            case "getUpdates":
                offset = call.get("offset", 0)
                self.unconfirmed = [u for u in self.unconfirmed if u["update_id"] >= offset]
                return await until(lambda: self.unconfirmed) if call.get("timeout") else []
            case "getFile":
                number = call["file_id"].removeprefix("f")
                return call | {"file_unique_id": number, "file_path": f"documents/{number}"}
            case "setMyCommands":
                self.commands = [command["command"] for command in call["commands"]]
            case "answerCallbackQuery":
                self._toasts[call["callback_query_id"]] = Shown(call.get("text", ""), discreet=True)
            case "getChatMember":
                is_admin = (call["chat_id"], call["user_id"]) in self._admins
                status = {"status": "creator", "is_anonymous": False}
                other = {"status": "left" if call["user_id"] in self.departed else "member"}
                return {"user": user(call["user_id"]), **(status if is_admin else other)}
            case "sendMessage":
                shown, message = _show(call), self._message(chat_of(call["chat_id"]))
                self._posted[message["message_id"]] = shown
                is_offer = spanish.privacy.OFFER in shown.text
                (self.offers if is_offer else self._unread[call["chat_id"]]).append(shown)
                return message
            case "editMessageText":
                vars(self._posted[call["message_id"]]).update(vars(_show(call)))
            case "sendDocument":
                if call["document"].endswith(".png"):  # any other file follows a message
                    self._unread[call["chat_id"]].append(Shown("", payload=call))
                return self._message(chat_of(call["chat_id"]))
        return True


def _error(status, **body):
    return web.json_response({"ok": False, "error_code": status, **body}, status=status)


def _buttons(call):
    rows = call.get("reply_markup", {}).get("inline_keyboard", [])
    return [button for row in rows for button in row]


def _show(call):
    buttons = {button["text"]: button["callback_data"] for button in _buttons(call)}
    return Shown(_shown_text(call), buttons, payload=call)


def _shown_text(call):
    return "".join(read_html(call["text"]).itertext())


def _limit_faults(method, call):
    if method in {"sendMessage", "editMessageText"}:
        try:
            if not 1 <= utf16_length(_shown_text(call).strip()) <= 4096:
                yield "message is empty or too long"
        except ElementTree.ParseError:
            yield "can't parse entities"
    if any(not 1 <= len(button["callback_data"].encode()) <= 64 for button in _buttons(call)):
        yield "BUTTON_DATA_INVALID"
    if method == "answerCallbackQuery" and utf16_length(call.get("text", "")) > 200:
        yield "MESSAGE_TOO_LONG"
    for command in call.get("commands", []):
        if not command["command"].isascii() or len(command["description"]) > 256:
            yield "BOT_COMMAND_INVALID"
