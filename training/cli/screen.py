"""`taberna-train screen`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from training.cli.options import CorpusFolder
from training.corpus import DEFAULT_CORPUS


def screen(
    hatecheck: Annotated[Path, Option(help="Spanish HateCheck cases, as CSV.")],
    out: Annotated[Path, Option(help="The file to write the classifier to.")],
    corpus: CorpusFolder = DEFAULT_CORPUS,
) -> None:
    """Train the screening classifier, and print its held-out figures."""
    from training.screening.build import build_classifier

    print(json.dumps(build_classifier(hatecheck, corpus, out), indent=2))
