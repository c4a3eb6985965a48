"""What the two fake platforms share."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

COMMUNITY = 7_001_001_001
PLAYER = 5_002_002_002


@dataclass
class Shown:
    """A message or a toast, as a player would see it."""

    text: str
    buttons: dict[str, str] = field(default_factory=dict)
    """The data of each button, by its label."""
    discreet: bool = False
    payload: dict = field(default_factory=dict)
    """What the bot sent."""


class Loopback:
    """A server that notes every payload that the real platform would have refused."""

    def __init__(self):
        self.app = web.Application()
        self.violations = []
        self.url = None
        self.downloads = 0
        self._uploads = []
        self._faults = {}

    def fail(self, call, status, times=1, **body):
        """Answer the next calls of this name with an error."""
        self._faults[call] = [(status, body)] * times

    def next_fault(self, call):
        return self._faults[call].pop() if self._faults.get(call) else None

    def _upload(self, content):
        """Returns the number by which the bot may download it."""
        self._uploads.append(content)
        return str(len(self._uploads) - 1)

    async def _download(self, request):
        self.downloads += 1
        if fault := self.next_fault("download"):
            return web.Response(status=fault[0])
        return web.Response(body=self._uploads[int(request.match_info["number"])])

    @asynccontextmanager
    async def running(self):
        runner = web.AppRunner(self.app, handler_cancellation=True, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()
        assert self.violations == []
