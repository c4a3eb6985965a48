"""The `taberna` command. Each subcommand imports what it needs, so that `--help` is instant."""

import sys
import time
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

AsJson = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Method = Annotated[str | None, Option(help="sample, greedy or beam.")]
TopK = Annotated[int | None, Option(help="Keep this many tokens; 0 keeps all.")]
TopP = Annotated[float | None, Option(help="Keep this share of the probability.")]
MinP = Annotated[
    float | None, Option(help="Drop tokens less likely than this share of the likeliest.")
]
Beams = Annotated[int | None, Option(help="The width of --method beam.")]
NoRepeatNgram = Annotated[int | None, Option(help="Write no run of this many tokens twice.")]


@app.callback(invoke_without_command=True)
def taberna(context: typer.Context) -> None:
    """Invent Spanish descriptions for role-playing games. With no command, does `run`."""
    if context.invoked_subcommand is None:
        run()


@app.command()
def run() -> None:
    """Serve each platform that has a token, or else the console."""
    from bot import app
    from bot.settings import load_settings

    settings = load_settings()
    if not settings.tokens and not sys.stdin.isatty():  # a service would just end in silence
        print("No token is set, so commands are read from standard input", file=sys.stderr)
    app.run(settings, console=not settings.tokens)


@app.command()
def chat() -> None:
    """Open the console, or read commands from a pipe."""
    from bot import app
    from bot.settings import load_settings

    app.run(load_settings(), console=True)


@app.command()
def generate(
    kind: Annotated[
        str, Argument(help="bebida, comida, planta, criatura, lugar or chiste.")
    ] = "bebida",
    theme: Annotated[list[str] | None, Option(help="Up to three words; may be repeated.")] = None,
    tone: Annotated[
        str | None, Option(help="rústico, elegante, mágico, siniestro or cómico.")
    ] = None,
    count: Annotated[int, Option("-n", "--count", help="How many texts.")] = 1,
    prefix: Annotated[str, Option(help="Opening words to continue.")] = "",
    creativity: Annotated[str | None, Option(help="baja, normal or alta.")] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same texts.")] = None,
    as_json: AsJson = False,
    form: Annotated[
        str | None, Option("--format", help="Print one table: markdown, foundry, csv or json.")
    ] = None,
    explain: Annotated[
        bool, Option("--explain", help="Show the likeliest tokens at each step of each text.")
    ] = False,
    model: Annotated[Path | None, Option(help="A bundle, in place of TABERNA_MODEL.")] = None,
    device: Annotated[str | None, Option(help="A device, in place of TABERNA_DEVICE.")] = None,
    method: Method = None,
    temperature: Annotated[float | None, Option(help="Overrides --creativity's.")] = None,
    top_k: TopK = None,
    top_p: TopP = None,
    min_p: MinP = None,
    beams: Beams = None,
    no_repeat_ngram: NoRepeatNgram = None,
    candidates: Annotated[int | None, Option(help="How many to write for each text.")] = None,
    guards: Annotated[bool, Option(help="Leave out texts that fail the quality checks.")] = True,
) -> None:
    """Print what chat would serve."""
    from bot.cli.generate import build_order, choose_printer, write_texts
    from bot.settings import load_settings

    decoding = {
        "method": method,
        "temperature": temperature,
        "top_k": top_k,
        "top_p": top_p,
        "min_p": min_p,
        "beams": beams,
        "no_repeat_ngram": no_repeat_ngram,
        "candidates": candidates,
        "guards": guards,
    }
    request = {"kind": kind.lower(), "count": count, "prefix": prefix, "seed": seed}
    order = build_order(theme or [], tone, creativity, request, decoding)
    show = choose_printer(order, as_json, form, explain)
    settings = load_settings()
    bundle = model or settings.registry.active()
    show(write_texts(order, bundle, device or settings.taberna_device, explain))


@app.command()
def screen(
    file: Annotated[str, Argument(help="UTF-8 text, or - for standard input.")] = "-",
    as_theme: Annotated[bool, Option("--theme", help="Use the stricter rule for themes.")] = False,
    as_json: AsJson = False,
) -> None:
    """Screen each line as chat would a player's text."""
    from bot.cli.screen import print_verdicts
    from bot.settings import load_settings

    print_verdicts(file, load_settings().registry.active(), as_theme, as_json)


@app.command()
def summarize(
    file: Annotated[str, Argument(help="UTF-8 text, or - for standard input.")],
    length: Annotated[
        int | None, Option(min=100, help="The most characters. Default: a chat message or less.")
    ] = None,
    model: Annotated[
        str | None, Option(help="Use new words, with this Hugging Face encoder-decoder.")
    ] = None,
    device: Annotated[str, Option(help="auto, cpu, cuda or cuda:N.")] = "auto",
    prefix: Annotated[str | None, Option(help="The task, put before each chunk.")] = None,
    chunk_tokens: Annotated[int | None, Option(help="How much the model reads at once.")] = None,
    min_tokens: Annotated[int | None, Option(help="The least it writes for a chunk.")] = None,
    max_tokens: Annotated[int | None, Option(help="The most it writes for a chunk.")] = None,
    method: Method = None,
    temperature: Annotated[float | None, Option(help="Higher is less predictable.")] = None,
    top_k: TopK = None,
    top_p: TopP = None,
    min_p: MinP = None,
    beams: Beams = None,
    no_repeat_ngram: NoRepeatNgram = None,
    length_penalty: Annotated[float | None, Option(help="Higher favours longer beams.")] = None,
    repetition_penalty: Annotated[float | None, Option(help="Over 1 discourages repeats.")] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same samples.")] = None,
) -> None:
    """Print a recap of game notes. The options after --model are its own, and default to its."""
    from bot.cli.summarize import print_recap

    options = {
        "prefix": prefix,
        "chunk_tokens": chunk_tokens,
        "min_tokens": min_tokens,
        "max_tokens": max_tokens,
        "method": method,
        "temperature": temperature,
        "top_k": top_k,
        "top_p": top_p,
        "min_p": min_p,
        "beams": beams,
        "no_repeat_ngram": no_repeat_ngram,
        "length_penalty": length_penalty,
        "repetition_penalty": repetition_penalty,
        "seed": seed,
    }
    print_recap(file, length, model, device, options)


@app.command()
def review(
    listing: Annotated[bool, Option("--list", help="Print the queue, and ask nothing.")] = False,
    log: Annotated[bool, Option("--log", help="Print the latest verdicts.")] = False,
    undo: Annotated[
        int | None, Option(min=1, max=10**18, metavar="ID", help="Undo the verdict on a text.")
    ] = None,
) -> None:
    """Approve or remove the texts that were reported or held back."""
    from bot.cli.review import Desk
    from bot.home import Home
    from bot.settings import load_settings

    desk = Desk(Home(load_settings().taberna_home))
    if undo:
        desk.undo(undo)
    if listing:
        desk.print_pending()
    if log:
        desk.print_log()
    if not (undo or listing or log):
        desk.review()


@app.command()
def stats(
    days: Annotated[int, Option(min=1, max=36500, help="How far back usage is counted.")] = 30,
) -> None:
    """Print usage and ratings, and whether a model on trial is better."""
    from bot.cli.stats import print_stats
    from bot.settings import load_settings

    print_stats(load_settings(), days)


@app.command()
def backup(
    destination: Annotated[
        Path, Argument(help="A new folder, or one in which to make a dated folder.")
    ] = Path(),
    key: Annotated[Path | None, Option(help="Also copy the key, to this file.")] = None,
) -> None:
    """Copy the database and the trained models. The bot may be running."""
    from bot.cli.backup import back_up
    from bot.home import Home
    from bot.settings import load_settings

    back_up(Home(load_settings().taberna_home), destination, key, time.time())


@app.command()
def restore(
    folder: Annotated[Path, Argument(help="What `backup` made.")],
    key: Annotated[Path | None, Option(help="The key's copy. Default: the key in use.")] = None,
) -> None:
    """Go back to a backup, and set the present state aside."""
    from bot.cli.backup import restore
    from bot.home import Home
    from bot.settings import load_settings

    restore(Home(load_settings().taberna_home), folder, key, time.time())


@app.command()
def doctor() -> None:
    """Check the set-up, and print the links that invite the bot."""
    from bot.cli.doctor import examine
    from bot.settings import load_settings

    examine(load_settings())


def main() -> None:
    try:
        app()
    except Exception as error:
        from bot.errors import FatalError
        from model.errors import BundleError

        if not isinstance(error, FatalError | BundleError | OSError):
            raise
        sys.exit(f"taberna: {error}")
