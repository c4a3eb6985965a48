"""Sends moderators their cards, and keeps posted messages in step with the database."""

import asyncio
import logging
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from typing import NoReturn

from bot.commands.definition import View
from bot.errors import one_line
from bot.hosts import ForbiddenError, Host
from bot.messages import Platform
from bot.store.houses import Houses
from bot.store.posts import Post, Posts

log = logging.getLogger(__name__)

# Verdicts also come from `taberna review`, which cannot wake this process.
POLL_SECONDS = 5


class Courier:
    def __init__(self, posts: Posts, houses: Houses, hosts: Mapping[Platform, Host]) -> None:
        self._posts = posts
        self._houses = houses
        self._hosts = hosts
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self, views: Mapping[str, View]) -> NoReturn:
        while True:
            self._woken.clear()
            try:
                while due := await self._posts.take_due(list(self._hosts)):
                    await asyncio.gather(*(self._deliver(post, views) for post in due))
            except sqlite3.Error as error:
                log.error("Could not look for messages to update: %s", one_line(error))
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._woken.wait()

    async def _deliver(self, post: Post, views: Mapping[str, View]) -> None:
        try:
            await self._update(post, views[post.view])
        except Exception as error:
            log.warning("Could not update a message; will try again: %s", one_line(error))

    async def _update(self, post: Post, view: View) -> None:
        host, address = self._hosts[post.community.platform], post.address
        reply = await view(post.community, post.target)
        try:
            if reply and address:
                await host.edit(address, reply)
            elif reply and (desk := self._houses.of(post.community).desk):
                address = await host.send_to_desk(desk, reply)
        except ForbiddenError as error:
            log.warning("Not allowed to update a message: %s", error)
            await self._posts.settle(post, address, is_stuck=True)
        else:
            await self._posts.settle(post, address, is_stuck=False)
