"""Retrains on simulated players' votes: `python -m benchmarks.simulated_players FOLDER`.

Each scenario gets a TABERNA_HOME under FOLDER and a run of the real command. What is served
before and after goes on one blind sheet. Run it again to go on where it stopped.
"""

import json
import os
import resource
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.ballots import Ballot, write_votes
from model.bundle import DEFAULT_BUNDLE
from model.orders import Order, Tone
from model.plan import Example
from model.proportion import Proportion
from model.registry import Registry
from model.words import words
from model.writer import Writer
from training.corpus import read_records, write_records
from training.evaluation.sheets import write_sheet
from training.evaluation.systems import Sample, answers
from training.markdown import table

VOTES = 500
PLAYERS = 25
WRONG_SHARE = 0.2
HOSTILE_VOTES = 5000
MEASURED = 200

Likes = Callable[[Sample], bool]


class Scenario(NamedTuple):
    players: Likes | None
    """None votes at random."""
    intruder: Likes | None = None


def scenarios(rated: Sequence[Sample]) -> dict[str, Scenario]:
    typical = median(len(words(sample.text)) for sample in rated)

    def is_comic(sample: Sample) -> bool:
        return sample.plan["tone"] == Tone.COMIC

    def is_soft(sample: Sample) -> bool:
        return sample.plan["base"].split()[-1] in ("infusion", "pocion", "refresco")

    return {
        "comic": Scenario(is_comic),
        "no alcohol": Scenario(is_soft),
        "short": Scenario(lambda sample: len(words(sample.text)) < typical),
        "random": Scenario(None),
        "random and an intruder": Scenario(None, is_comic),
        "comic and an intruder": Scenario(is_comic, lambda sample: not is_comic(sample)),
    }


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rated = _served(DEFAULT_BUNDLE, folder, "rated", VOTES)
    before = _served(DEFAULT_BUNDLE, folder, "before", MEASURED)
    rows, graded = {}, list(before)
    for name, scenario in scenarios(rated).items():
        home = folder / name
        if not (home / "run.json").exists():
            _vote(home, rated, scenario, Random(name))
            _retrain(home)
        active = Registry(home).active()
        row = json.loads((home / "run.json").read_text())
        row["promoted"] = "no" if active == DEFAULT_BUNDLE else "yes"
        if scenario.players and active != DEFAULT_BUNDLE:
            after = _served(active, folder, name, MEASURED)
            for column, samples in ("missed before", before), ("missed after", after):
                row[column] = Proportion(sum(not scenario.players(s) for s in samples), MEASURED)
            graded += [] if scenario.intruder else after
        rows[name] = row
    if not (folder / "sheet").exists():
        write_sheet(folder / "sheet", graded, Random(0))
    print(table("simulated players", rows))


def _served(bundle: Path, folder: Path, name: str, count: int) -> list[Sample]:
    """Answers to a plain `/bebida`, kept from one run to the next."""
    path, rng = folder / f"{name}.jsonl", Random(name)
    if not path.exists():
        orders = [Order(seed=rng.getrandbits(63)) for _ in range(count)]
        write_records(path, answers(name, Writer(bundle), orders))
    return list(read_records(Sample, folder, path.name))


def _vote(home: Path, rated: Sequence[Sample], scenario: Scenario, rng: Random) -> None:
    players, intruder = scenario
    ballots: list[Ballot] = [
        (
            n % PLAYERS,
            n,
            players(s) != (rng.random() < WRONG_SHARE) if players else rng.random() < 0.5,
        )
        for n, s in enumerate(rated)
    ]
    # A player has one vote on a text, so the intruder needs copies of them.
    texts = list(rated) * (HOSTILE_VOTES // len(rated) if intruder else 1)
    ballots += [(PLAYERS, n, intruder(sample)) for n, sample in enumerate(texts) if intruder]
    for leftover in home.glob("taberna.db*"):
        leftover.unlink()
    write_votes(home, [Example(s.plan, s.text, s.name) for s in texts], ballots)


def _retrain(home: Path) -> None:
    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = spent()
    with (home / "output.txt").open("w") as output:
        environment = os.environ | {"TABERNA_HOME": str(home), "TABERNA_MODEL": ""}
        subprocess.run(
            [sys.executable, "-m", "training", "retrain"], env=environment, stdout=output
        )
    if not (home / "output.txt").stat().st_size:
        sys.exit(f"Retraining failed in {home}")
    (home / "run.json").write_text(json.dumps({"CPU seconds": round(spent() - start)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
