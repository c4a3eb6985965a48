"""`taberna-train build`."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_cache_path
from typer import Argument, Option

from model.bundle import DEFAULT_BUNDLE, SCREEN
from model.locations import Locations
from training.cli.options import CorpusFolder
from training.corpus import DEFAULT_CORPUS, Corpus
from training.own_corpus import with_own_texts
from training.recipe import read_recipe


def build(
    out: Annotated[Path, Option(help="The folder to create for the bundle.")],
    recipe: Annotated[
        str | None,
        Argument(
            help="default, baseline, fine-tune or a TOML file.",
            show_default="default, or fine-tune with --base",
        ),
    ] = None,
    base: Annotated[
        str | None,
        Option(metavar="NAME_OR_FOLDER", help="A Hugging Face GPT-2 to fine-tune."),
    ] = None,
    corpus: CorpusFolder = DEFAULT_CORPUS,
    checkpoints: Annotated[
        Path | None, Option(help="Where checkpoints go.", show_default="the user's cache folder")
    ] = None,
    screen: Annotated[
        Path, Option(help="A screening classifier.", show_default="the built-in one")
    ] = DEFAULT_BUNDLE / SCREEN,
) -> None:
    """Train a bundle from a recipe. Run it again to resume."""
    chosen = read_recipe(recipe or ("default" if base is None else "fine-tune"), base)
    written = with_own_texts(Corpus.read(corpus), Locations().taberna_home)
    from training.build import build_bundle

    work = checkpoints or user_cache_path("taberna") / "checkpoints"
    if manifest := build_bundle(chosen, written, out, work, screen):
        print(manifest.model_dump_json(include={"id", "scores"}))
