"""Players' ratings over time, from the votes that they allow training to use."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from model.proportion import Proportion
from training.database import DATABASE, snapshot

_LONGEST_BY_DAY = timedelta(days=45)
_BY_DAY = """
    SELECT model, CAST(voted_at / 86400 AS INTEGER) * 86400, sum(value > 0), count(*)
    FROM trainable_votes GROUP BY 1, 2 ORDER BY 2
"""
_IN_ALL = """
    SELECT model, sum(value > 0), count(*), count(DISTINCT voter)
    FROM trainable_votes GROUP BY model ORDER BY min(voted_at)
"""


@dataclass(frozen=True)
class Rated:
    """The 👍 among the votes on one model's texts."""

    liked: Proportion
    voters: int
    periods: dict[date, Proportion]
    """By first day, in order."""


@dataclass(frozen=True)
class Ratings:
    models: dict[str, Rated]
    period: timedelta


def read_ratings(home: Path) -> Ratings | None:
    """None if there are no such votes."""
    if not (home / DATABASE).exists():
        return None
    with snapshot(home) as database:
        daily, totals = (database.execute(query).fetchall() for query in (_BY_DAY, _IN_ALL))
    if not daily:
        return None
    days = [datetime.fromtimestamp(row[1], UTC).date() for row in daily]
    period = timedelta(days=1 if days[-1] - days[0] <= _LONGEST_BY_DAY else 7)
    periods: dict[str, dict[date, Proportion]] = defaultdict(dict)
    for day, (model, _, liked, votes) in zip(days, daily, strict=True):
        start = day - (day - date.min) % period  # the first date was a Monday
        before = periods[model].get(start, Proportion(0, 0))
        periods[model][start] = Proportion(before.hits + liked, before.total + votes)
    models = {
        model: Rated(Proportion(liked, votes), voters, periods[model])
        for model, liked, votes, voters in totals
    }
    return Ratings(models, period)
