"""The `taberna-train import` command. The importer itself loads only when it runs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from model.locations import Locations
from model.orders import Tone
from model.words import fold
from training.corpus import Corpus
from training.errors import TrainingError

_TONES = {fold(tone): tone for tone in Tone}


def import_lists(
    files: Annotated[list[Path], Argument(help="Text, Markdown, CSV, TSV, JSON or JSON Lines.")],
    kind: Annotated[str, Option(help="What the lists describe, such as bebida.")],
    tone: Annotated[
        str | None, Option(help=f"{', '.join(Tone)}.", show_default="guessed for each text")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only print what would be added.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print one object a line.")] = False,
    translate: Annotated[bool, Option("--translate", help="Translate English texts.")] = False,
    translation_model: Annotated[
        str | None,
        Option(
            help="Translate with this Hugging Face model or folder.",
            show_default="DeepL if DEEPL_AUTH_KEY is set, else opus-mt-en-es",
        ),
    ] = None,
    encoding: Annotated[str, Option(help="Of the files, such as cp1252.")] = "utf-8",
) -> None:
    """Add your own lists to your corpus, which build and retrain then use."""
    from training.importing.importer import Importer
    from training.importing.translation import choose_translator
    from training.own_corpus import OwnCorpus
    from training.progress import note

    if tone and fold(tone) not in _TONES:
        raise TrainingError(f"No tone {tone!r} in {', '.join(Tone)}")
    own, kind = OwnCorpus(Locations().taberna_home), fold(kind)
    translator = choose_translator(translation_model) if translate or translation_model else None
    importer = Importer(
        Corpus.read(), own, kind, _TONES.get(fold(tone or "")), translator, encoding
    )
    outcome = importer.run(files, dry_run=dry_run)

    for entry in outcome.dropped:
        note(
            f"{entry.file}:{entry.line}: dropped, {entry.fault}: {(entry.name or entry.text)[:50]}"
        )
    for added in outcome.added:
        if as_json:
            print(added.model_dump_json(include={"kind", "tone", "name", "text", "idea"}))
        elif dry_run:
            print(f"{added.name} ({added.tone}{', idea' if added.idea else ''}): {added.text}")
    ideas = sum(added.idea is not None for added in outcome.added)
    note(
        f"{'Would add' if dry_run else 'Added'} {len(outcome.added)} to {own.path(kind)},"
        f" {ideas} of them also as ideas that chat can serve; dropped {len(outcome.dropped)}"
    )
