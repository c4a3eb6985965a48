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
            help="A built-in recipe or a TOML file.",
            show_default="default, or fine-tune with --base",
        ),
    ] = None,
    base: Annotated[
        str | None,
        Option(metavar="NAME_OR_FOLDER", help="A Hugging Face GPT-2 to fine-tune."),
    ] = None,
    plain_text: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="What two-stage pre-trains on.")
    ] = None,
    vectors: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="Word vectors for an LSTM, as text.")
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
    name = recipe or ("default" if base is None else "fine-tune")
    chosen = read_recipe(name, base=base, plain_text=plain_text, vectors=vectors)
    written = with_own_texts(Corpus.read(corpus), Locations().taberna_home)
    from training.build import build_bundle

    work = checkpoints or user_cache_path("taberna") / "checkpoints"
    if manifest := build_bundle(chosen, written, out, work, screen):
        print(manifest.model_dump_json(include={"id", "scores"}))
