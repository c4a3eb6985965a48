"""Discord's API and gateway on loopback, with its limits, and the players on the other side."""

import itertools
import json
import re
from dataclasses import dataclass
from datetime import timedelta

from aiohttp import web
from discord.utils import snowflake_time, time_snowflake, utcnow

from tests.bot.support.loopback import COMMUNITY, PLAYER, Loopback, Shown
from tests.bot.support.specs import discord_faults
from tests.bot.support.waiting import until

TOKEN = "discord.token-for.tests"
APPLICATION = "900000000000000001"
EPHEMERAL = 64
DEFERRED_MESSAGE = 5
DEFERRED_UPDATE = 6
SUGGESTIONS = 8
OPTION_TYPES = {str: 3, int: 4, bool: 5}
MANAGE_MESSAGES = 1 << 13
VIEW_CHANNEL = 1 << 10
TOKEN_LIFE = timedelta(minutes=15)

COMMANDS = "/applications/{application_id}/commands"
CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"
FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}"
ORIGINAL = FOLLOW_UP + "/messages/@original"
BY_TOKEN = FOLLOW_UP + "/messages/{message_id}"
CHANNEL = "/channels/{channel_id}"
MESSAGES = CHANNEL + "/messages"
MESSAGE = MESSAGES + "/{message_id}"


def user(player, name="ximena_rol"):
    return {"id": str(player), "username": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION, "Taberna")


def read_markdown(markup):
    """What is left to see once Discord has taken its markup out."""
    return re.sub(r"\\([^\w\s]|_)|[*_~`|]", lambda match: match[1] or "", markup)


@dataclass
class Exchange:
    """One interaction, and what the bot has made of it so far."""

    pressed: Shown | None = None
    acknowledgement: dict | None = None
    shown: Shown | None = None

    async def reply(self):
        return await until(lambda: self.shown)


class FakeDiscord(Loopback):
    desk = 79
    """The moderators' channel."""

    def __init__(self):
        super().__init__()
        self.app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/attachments/{number}", self._download),
                web.get("/api/v10/gateway/bot", self._endpoint("gateway", self._where_gateway)),
                web.get("/api/v10/users/@me", self._endpoint("login", lambda *_: BOT)),
                web.get("/api/v10/oauth2/applications/@me", self._endpoint("app", self._app)),
                web.put(f"/api/v10{COMMANDS}", self._endpoint("commands", self._publish, COMMANDS)),
                web.post(f"/api/v10{CALLBACK}", self._endpoint("ack", self._ack, CALLBACK)),
                web.patch(f"/api/v10{ORIGINAL}", self._endpoint("edit", self._edit, ORIGINAL)),
                web.post(f"/api/v10{FOLLOW_UP}", self._endpoint("follow", self._follow, FOLLOW_UP)),
                web.patch(f"/api/v10{BY_TOKEN}", self._endpoint("revise", self._revise, BY_TOKEN)),
                web.get(f"/api/v10{CHANNEL}", self._endpoint("channel", self._channel)),
                web.post(f"/api/v10{MESSAGES}", self._endpoint("send", self._send, MESSAGES)),
                web.patch(f"/api/v10{MESSAGE}", self._endpoint("patch", self._revise, MESSAGE)),
            ]
        )
        self.publications = []
        self.identifications = []
        self.socket = None
        self.interactions_endpoint = None
        self.installs = ["0", "1"]
        """Where the Developer Portal lets it be installed: in servers, and by users."""
        self.files = []
        self.cards = []
        self.private_channels = {self.desk}
        self.age = timedelta()
        """How old the next messages will be."""
        self._admins = set()
        self._posted = {}
        self._exchanges = {}
        self._sequence = itertools.count(1)

    @property
    def gateway_url(self):
        return f"{self.url.replace('http', 'ws')}/gateway"

    @property
    def settings(self):
        return {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": f"{self.url}/api/v10",
            "DISCORD_GATEWAY_URL": self.gateway_url,
        }

    @property
    def commands(self):
        return [command["name"] for command in self.publications[-1]]

    # The players' side

    def appoint(self, player, community=COMMUNITY):
        self._admins.add((community, player))

    def demote(self, player):
        self._admins = {(server, admin) for server, admin in self._admins if admin != player}

    async def ask(self, name, community=COMMUNITY, player=PLAYER, **options):
        return await (await self.start_command(name, community, player, **options)).reply()

    async def attach(self, name, content, size=None, **options):
        number = self._upload(content)
        file = {
            "id": number,
            "size": size or len(content),
            "url": f"{self.url}/attachments/{number}",
        }
        given = [{"name": option, "type": 3, "value": value} for option, value in options.items()]
        given.append({"name": "archivo", "type": 11, "value": number})
        data = {"id": "1", "name": name, "type": 1, "options": given}
        data["resolved"] = {"attachments": {number: file}}
        return await (await self._interact(COMMUNITY, PLAYER, type=2, data=data)).reply()

    async def press(self, shown, label, data=None, community=COMMUNITY, player=PLAYER):
        exchange = await self.start_press(data or shown.buttons[label], community, player, shown)
        return await exchange.reply()

    # Only Telegram has to be told what a press will bring.
    press_for_message = press_for_edit = press

    async def suggest(self, name, option, typed, community=COMMUNITY, player=PLAYER):
        field = {"name": option, "type": 3, "value": typed, "focused": True}
        data = {"id": "1", "name": name, "type": 1, "options": [field]}
        exchange = await self._interact(community, player, type=4, data=data)
        answer = await until(lambda: exchange.acknowledgement)
        return [choice["value"] for choice in answer["data"]["choices"]]

    async def start_command(self, name, community=COMMUNITY, player=PLAYER, **options):
        given = [
            {"name": option, "type": OPTION_TYPES[type(value)], "value": value}
            for option, value in options.items()
        ]
        data = {"id": "1", "name": name, "type": 1, "options": given}
        return await self._interact(community, player, type=2, data=data)

    async def start_press(self, data, community=COMMUNITY, player=PLAYER, shown=None):
        pressed = {"component_type": 2, "custom_id": data}
        return await self._interact(
            community, player, shown, type=3, data=pressed, message=_message()
        )

    async def next_card(self):
        return await until(lambda: self.cards and self.cards.pop(0))

    async def _interact(self, community, player, pressed=None, **fields):
        """With no community, it comes from a direct message."""
        socket = await until(lambda: self.socket is not None and [self.socket])
        token = f"interaction-{len(self._exchanges)}"
        exchange = self._exchanges[token] = Exchange(pressed)
        rights = MANAGE_MESSAGES if (community, player) in self._admins else 0
        member = {"user": user(player), "roles": [], "flags": 0, "permissions": str(rights)}
        channel = {"id": "77", "type": 0, "name": "mesa", "position": 0}
        origin = (
            {"guild_id": str(community), "member": member, "channel": channel}
            if community
            else {"user": user(player), "channel": {"id": "78", "type": 1}}
        )
        interaction = {
            "id": str(time_snowflake(utcnow())),
            "application_id": APPLICATION,
            "token": token,
            "version": 1,
            "attachment_size_limit": 2**20,
        }
        await self._dispatch(socket[0], "INTERACTION_CREATE", interaction | origin | fields)
        return exchange

    # The bot's side

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        try:
            async for frame in socket:
                await self._on_frame(socket, **frame.json())
        finally:
            if self.socket is socket:
                self.socket = None
        return socket

    async def _on_frame(self, socket, op, d):
        if op == 1:
            await socket.send_json({"op": 11})
        elif op == 2:
            self.identifications.append(d)
            ready = {"user": BOT, "guilds": [], "session_id": "1", "shard": d.get("shard")}
            await self._dispatch(socket, "READY", ready | {"resume_gateway_url": self.gateway_url})
            self.socket = socket
        elif op == 6:
            await self._dispatch(socket, "RESUMED", {})
            self.socket = socket

    def _endpoint(self, call, respond, route=None):
        async def handle(request):
            body = await self._read_body(request) if route else None
            if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
                return _json({"message": "401: Unauthorized", "code": 0}, 401)
            if fault := self.next_fault(call):
                return _json(fault[1], fault[0])
            faults = discord_faults(request.method.lower(), route, body) if route else []
            if faults := faults + (list(_limit_faults(body)) if route and "embeds" in body else []):
                self.violations += faults
                return _json({"message": "Invalid Form Body", "code": 50035}, 400)
            return _json(respond(request.match_info, body))

        return handle

    async def _read_body(self, request):
        if request.content_type == "application/json":
            return await request.json()
        form = await request.post()
        self.files.append((form["files[0]"].filename, form["files[0]"].file.read()))
        body = json.loads(form["payload_json"])
        # The library numbers its attachments, where the description wants a string.
        return body | {"attachments": [a | {"id": str(a["id"])} for a in body["attachments"]]}

    def _where_gateway(self, *_):
        return {"url": self.gateway_url, "shards": 1, "session_start_limit": {}}

    def _app(self, *_):
        return {
            "id": APPLICATION,
            "name": "Taberna",
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": user(1),
            "verify_key": "",
            "interactions_endpoint_url": self.interactions_endpoint,
            "integration_types_config": {install: {} for install in self.installs},
        }

    def _publish(self, _, commands):
        self.publications.append(commands)
        return [{**command, "id": "1", "application_id": APPLICATION} for command in commands]

    def _ack(self, path, body):
        exchange = self._exchanges[path["interaction_token"]]
        expected = {DEFERRED_MESSAGE, DEFERRED_UPDATE, SUGGESTIONS}
        if exchange.acknowledgement or body["type"] not in expected:
            self.violations.append(f"unexpected acknowledgement: {body}")
        exchange.acknowledgement = body
        return {"interaction": {"id": path["interaction_id"], "type": 2}}

    def _edit(self, path, body):
        exchange = self._exchanges[path["webhook_token"]]
        if exchange.acknowledgement["type"] == DEFERRED_UPDATE:
            _redraw(exchange.pressed, body)
            exchange.shown = _show(body, exchange.pressed.discreet)
            return _message()
        flags = exchange.acknowledgement.get("data", {}).get("flags", 0)
        exchange.shown = _show(body, bool(flags & EPHEMERAL))
        return self._post(exchange.shown)

    def _follow(self, path, body):
        self._exchanges[path["webhook_token"]].shown = _show(body, bool(body["flags"] & EPHEMERAL))
        return _message()

    def _send(self, path, body):
        if int(path["channel_id"]) not in self.private_channels:
            self.violations.append("a card was shown to players")
        self.cards.append(_show(body))
        return self._post(self.cards[-1])

    def _revise(self, path, body):
        number = int(path["message_id"])
        if "webhook_token" in path and utcnow() - snowflake_time(number) > TOKEN_LIFE:
            self.violations.append("a dead token was used")
        _redraw(self._posted[number], body)
        return _message(number)

    def _channel(self, path, _):
        everyone = {"id": str(COMMUNITY), "type": 0, "allow": "0", "deny": str(VIEW_CHANNEL)}
        overwrites = [everyone] if int(path["channel_id"]) in self.private_channels else []
        return {"type": 0, "guild_id": str(COMMUNITY), "permission_overwrites": overwrites}

    def _post(self, shown):
        number = time_snowflake(utcnow() - self.age) + len(self._posted)
        self._posted[number] = shown
        return _message(number)


def _json(body, status=200):
    # The library reads JSON only if the content type has no charset, and retries a 429 only
    # if it came through a proxy.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _show(body, discreet=False):
    parts = [body.get("content") or ""]
    for embed in body.get("embeds", []):
        parts += [embed["title"], embed["description"]]
    buttons = {button["label"]: button["custom_id"] for button in _buttons(body)}
    return Shown(read_markdown("\n".join(parts)).strip(), buttons, discreet, body)


def _redraw(shown, body):
    vars(shown).update(vars(_show(body, shown.discreet)))


def _message(number=5):
    return {"id": str(number), "channel_id": "77", "type": 0, "content": "", "author": BOT}


def _buttons(body):
    return [button for row in body.get("components", []) for button in row["components"]]


def _limit_faults(body):
    embeds, rows = body.get("embeds", []), body.get("components", [])
    titles = [len(embed["title"]) for embed in embeds]
    descriptions = [len(embed["description"]) for embed in embeds]
    footers = [len(embed.get("footer", {}).get("text", "")) for embed in embeds]
    ids = [button["custom_id"] for button in _buttons(body)]
    sizes = {
        "content": ([len(body.get("content") or "")], 2000),
        "embeds": ([len(embeds)], 10),
        "title": (titles, 256),
        "description": (descriptions, 4096),
        "embeds in total": ([sum(titles + descriptions + footers)], 6000),
        "rows": ([len(rows)], 5),
        "row": ([len(row["components"]) for row in rows], 5),
        "custom_id": (map(len, ids), 100),
    }
    for part, (lengths, most) in sizes.items():
        if max(lengths, default=0) > most:
            yield f"{part}: over {most}"
    if len(set(ids)) < len(ids):
        yield "duplicate custom_id"
    if not (embeds or body.get("content") or body.get("attachments")):
        yield "empty message"
    if body.get("allowed_mentions") != {"parse": []}:
        yield "mentions would ping"
