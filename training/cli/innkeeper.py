"""`taberna-train innkeeper`."""

import json
from pathlib import Path
from random import Random
from typing import Annotated

from typer import Option, Typer

from training.cli.options import CorpusFolder
from training.corpus import DEFAULT_CORPUS, Corpus
from training.errors import TrainingError
from training.innkeeper.lines import read_graded, read_lines

innkeeper = Typer(help="Rebuild and measure the innkeeper.", no_args_is_help=True)


@innkeeper.command()
def fit(
    corpus: CorpusFolder = DEFAULT_CORPUS,
    encoder: Annotated[bool, Option(help="First cut his encoder anew, from the Hub.")] = False,
) -> None:
    """Fit his classifier to the written lines, in place, and print cross-validated figures."""
    from model.innkeeper.protocol import FOLDER
    from training.innkeeper import fitting

    lines = read_lines(corpus)
    if encoder:
        from training.innkeeper.cutting import cut_encoder

        cut_encoder(Corpus.read(corpus), (line.text for line in lines), FOLDER)
    print(json.dumps(fitting.fit(lines, FOLDER), indent=2))


@innkeeper.command()
def score(corpus: CorpusFolder = DEFAULT_CORPUS) -> None:
    """Print how he does on the graded lines, which he never learnt from."""
    from model.innkeeper.listener import Listener
    from training.innkeeper.scoring import score_graded

    print(json.dumps(score_graded(read_graded(corpus), Listener()), indent=2))


@innkeeper.command()
def yardstick(
    corpus: CorpusFolder = DEFAULT_CORPUS,
    epochs: Annotated[int, Option(min=1, help="Passes over every line with every answer.")] = 4,
    seed: int = 0,
    sheet: Annotated[
        Path | None, Option(help="A new folder, for a blind sheet of its answers and his.")
    ] = None,
) -> None:
    """Train an LSTM encoder-decoder on his lines and answers, and print its figures."""
    lines, graded = read_lines(corpus), read_graded(corpus)
    if not graded:
        raise TrainingError(f"{corpus}: innkeeper/graded.jsonl is missing or empty")
    if sheet:
        sheet.mkdir(parents=True, exist_ok=True)
        if any(sheet.iterdir()):
            raise TrainingError(f"{sheet} is not empty; choose another --sheet")
    from training.innkeeper.comparing import measure, write_sheet
    from training.innkeeper.yardstick import Yardstick

    rival = Yardstick(lines, seed)
    seconds = rival.learn(epochs)
    print(json.dumps({"training seconds": round(seconds), **measure(rival, graded)}, indent=2))
    if sheet:
        write_sheet(sheet, rival, graded, Random(seed))
