"""`taberna stats`: usage, ratings, and how a trial is going. It is safe to run beside the bot."""

import asyncio
import sqlite3
import time
from collections.abc import Iterable, Sequence
from datetime import timedelta

import aiosqlite

from bot.approval import Approval
from bot.home import Home
from bot.settings import Settings
from bot.store import statistics
from bot.store.database import connect, explained
from bot.store.schema import read_migrations, read_version
from model.bundle import read_manifest
from model.registry import Registry, Trial


def print_stats(settings: Settings, days: int) -> None:
    asyncio.run(_print_stats(settings, days))


async def _print_stats(settings: Settings, days: int) -> None:
    path = Home(settings.taberna_home).existing_database()
    with explained(f"Cannot read the database {path}"):
        async with connect(path) as connection:
            migrations = read_migrations()
            if await read_version(connection, migrations) < len(migrations):
                raise sqlite3.DatabaseError("start the bot once, to bring it up to this release")
            await _print_period(connection, days)
            await _print_models(connection, settings.registry)


async def _print_period(connection: aiosqlite.Connection, days: int) -> None:
    since = time.time() - timedelta(days).total_seconds()
    print(f"In the last {days} days\n" if days > 1 else "In the last day\n")
    _print_table(
        ["Platform", "Requests", "Communities", "Players"],
        await statistics.usage(connection, since),
    )
    _print_table(
        ["Model", "Kind", "Texts", "Liked", "Disliked", "Removed"],
        await statistics.texts(connection, since),
    )
    votes = await statistics.votes(connection, since)
    _print_approvals({model: Approval.of(own) for model, own in votes.items()})


async def _print_models(connection: aiosqlite.Connection, registry: Registry) -> None:
    active = read_manifest(registry.active()).id
    if registry.override:
        print(f"{active} is set by TABERNA_MODEL, so promotions and trials have no effect.")
    elif trial := registry.state().trial:
        candidate = read_manifest(registry.folder(trial.model)).id
        await _print_trial(connection, trial, active, candidate)
    else:
        print(f"{active} is active, and no model is on trial.")


async def _print_trial(
    connection: aiosqlite.Connection, trial: Trial, active: str, candidate: str
) -> None:
    # Only what was served side by side compares fairly: players and their moods change.
    votes = await statistics.votes(connection, trial.since)
    old, new = Approval.of(votes.get(active, {})), Approval.of(votes.get(candidate, {}))
    start = time.strftime("%Y-%m-%d %H:%M", time.localtime(trial.since))
    print(f"{candidate} has been on trial since {start}, with {trial.share:.0%} of requests\n")
    _print_approvals({active: old, candidate: new})
    if new.beats(old):
        print(f"The difference is real: players like {candidate} better than {active}.")
    elif old.beats(new):
        print(f"The difference is real: players like {candidate} less than {active}.")
    else:
        print("No real difference yet: chance, or a single voter, could explain it.")


def _print_approvals(approvals: dict[str, Approval]) -> None:
    _print_table(
        ["Model", "Approval (95% interval)", "Voters", "Weighted votes"],
        (
            [model, approval.overall, len(approval.voters), round(approval.overall.total)]
            for model, approval in approvals.items()
        ),
    )


def _print_table(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    lines = [headings, *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())
    print()
