"""The votes and removals that may be trained on, weighted so that no one voter decides."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from sqlite3 import Row

from model.orders import Record
from model.plan import Example
from training.corpus import read_records, write_records
from training.database import DATABASE, snapshot

FROZEN = "ratings.jsonl"

# Only the latest count, which keeps a run short and lets it follow a change of taste.
MOST_RATINGS = 50_000
MOST_RATINGS_EACH = 500
MOST_WEIGHT_EACH = 50
LEAST_WEIGHT = 3 * MOST_WEIGHT_EACH
REMOVAL_WEIGHT = 3

# Anyone can moderate a group of their own, so all moderators share the cap of one voter.
_MODERATORS = "moderators"
_REMOVALS = f"""
    SELECT '{_MODERATORS}' AS voter, -1 AS value, name, text, plan
    FROM trainable_removals ORDER BY text_id DESC
"""
_VOTES = "SELECT voter, value, name, text, plan FROM trainable_votes ORDER BY text_id DESC"


class Rating(Record):
    voter: int
    """Numbered afresh in each run, so that the frozen copy leads back to nobody."""
    liked: bool
    weight: float
    example: Example


def read_ratings(home: Path) -> list[Rating]:
    if not (home / DATABASE).exists():
        return []
    with snapshot(home) as database:
        every = chain(database.execute(_REMOVALS), database.execute(_VOTES))
        rows = list(islice(_latest_of_each(every), MOST_RATINGS))
    counts = Counter(row["voter"] for row in rows)
    numbers = {voter: number for number, voter in enumerate(counts)}
    weights = {
        voter: min(REMOVAL_WEIGHT if voter == _MODERATORS else 1, MOST_WEIGHT_EACH / count)
        for voter, count in counts.items()
    }
    return [
        Rating(
            voter=numbers[row["voter"]],
            liked=row["value"] > 0,
            weight=weights[row["voter"]],
            example=Example(json.loads(row["plan"]), row["text"], row["name"]),
        )
        for row in rows
    ]


def total_weight(ratings: Iterable[Rating]) -> int:
    return round(math.fsum(rating.weight for rating in ratings))


def freeze(ratings: Sequence[Rating], bundle: Path) -> None:
    write_records(bundle / FROZEN, ratings)


def read_frozen(bundle: Path) -> list[Rating]:
    """What a bundle learnt from: nothing, unless it was retrained."""
    return list(read_records(Rating, bundle, FROZEN))


def _latest_of_each(rows: Iterable[Row]) -> Iterator[Row]:
    counts: Counter[str] = Counter()
    for row in rows:
        counts[row["voter"]] += 1
        if counts[row["voter"]] <= MOST_RATINGS_EACH:
            yield row
