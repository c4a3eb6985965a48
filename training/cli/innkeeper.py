"""`taberna-train innkeeper`."""

import json
from typing import Annotated

from typer import Option, Typer

from training.cli.options import CorpusFolder
from training.corpus import DEFAULT_CORPUS, Corpus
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
