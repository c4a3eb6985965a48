"""Options that several subcommands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

CorpusFolder = Annotated[Path, Option(help="A corpus folder.", show_default="the built-in one")]
