"""`taberna doctor`: what is wrong with this set-up. It is safe to run beside the bot."""

import asyncio
import logging
from collections.abc import Callable, Coroutine

from bot.concurrency import race
from bot.errors import FatalError, one_line
from bot.fronts.discord import connection as discord
from bot.fronts.telegram import connection as telegram
from bot.home import Home, HomeInUseError
from bot.logs import redact, start_logging
from bot.serving import Limits
from bot.serving.supervisor import Supervisor, worker_command
from bot.settings import Settings
from bot.store.database import check_database
from model.bundle import verify
from model.errors import BundleError
from model.orders import Order

Check = Callable[[Settings], Coroutine[object, None, str]]
"""Returns what it found, or raises what is wrong."""


def examine(settings: Settings) -> None:
    start_logging(settings.tokens, logging.ERROR)
    checks: dict[str, Check] = {
        "Home": _check_home,
        "Database": _check_database,
        "Model": _check_model,
        "Discord": _check_discord,
        "Telegram": _check_telegram,
    }
    failed = []
    for name, check in checks.items():
        try:
            verdict, finding = "ok", asyncio.run(check(settings))
        except Exception as error:
            is_explained = isinstance(error, FatalError | BundleError)
            verdict, finding = "FAIL", str(error) if is_explained else one_line(error)
            failed.append(name)
        print(redact(f"{verdict:<5}{name:<10}{finding}", settings.tokens), flush=True)
    if failed:
        raise FatalError(f"Checks failed: {', '.join(failed)}")


async def _check_home(settings: Settings) -> str:
    home = Home(settings.taberna_home)
    try:
        with home.claim():
            home.load_key()
    except HomeInUseError:
        return f"{home.path}, in use by a running bot"
    return str(home.path)


async def _check_database(settings: Settings) -> str:
    path = Home(settings.taberna_home).database
    if not path.exists():
        return "none yet; the first run creates it"
    await check_database(path)
    return f"{path.name} is sound"


async def _check_model(settings: Settings) -> str:
    """Have a real worker write a text."""
    bundle = settings.registry.active()
    kinds = verify(bundle).kinds
    command = worker_command(bundle, settings.taberna_device)
    supervisor = Supervisor(command, Limits())
    writing = asyncio.create_task(supervisor.write(Order(kind=kinds[0])))
    await race(supervisor.run(), writing)
    if not writing.result().texts or not supervisor.ready:
        raise FatalError("It loads, but wrote nothing that passes the quality checks")
    return f"{supervisor.ready.model} on {supervisor.ready.device}, for {', '.join(kinds)}"


async def _check_discord(settings: Settings) -> str:
    if not settings.discord_token:
        return "off; DISCORD_TOKEN is not set"
    async with discord.new_client(settings) as client:
        application = await discord.log_in(client, settings.discord_token)
        if application.interactions_endpoint_url:
            raise FatalError("Clear the Interactions Endpoint URL in the Developer Portal")
        return f"{client.user}; invite it with {discord.invite_link(application)}"


async def _check_telegram(settings: Settings) -> str:
    if not settings.telegram_token:
        return "off; TELEGRAM_TOKEN is not set"
    with telegram.token_checked():
        async with telegram.new_bot(settings, settings.telegram_token) as bot:
            return f"{bot.name}; add it to a group with {telegram.invite_link(bot)}"
