"""The engine beside its peers, on the shipped weights. Each runs in a process of its own."""

import math
import os
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import peers
from benchmarks.figures import Figure
from model.bundle import DEFAULT_BUNDLE
from model.engine.decoding import decode
from model.engine.devices import EXACT_CPU, load_network
from model.engine.network import log_softmax, read
from model.engine.searches import Prompt, Rules, Sampler
from model.loading import load_tokenizer
from model.orders import Decoding
from model.plan import Example, prompt
from model.writer import ROWS_PER_SEARCH
from training.corpus import Corpus
from training.examples import composed, split
from training.tokenizing import encode

CPU_BATCHES = (1, 16, 64)
GPU_BATCHES = (16, 256)
PROMPT_TOKENS = 24
NEW_TOKENS = 60
RUNS = 7
OURS = "Taberna"

Engine = Callable[[peers.Setup], peers.Timer]


def on_the_cpu() -> list[Figure]:
    engines: dict[str, Engine] = {
        OURS: _ours,
        "CTranslate2 int8": peers.ctranslate2,
        "CTranslate2 int8, a replica for each core": partial(peers.ctranslate2, replicated=True),
        "transformers.generate": peers.transformers,
    }
    if shutil.which(peers.LLAMA_BENCH):
        engines["llama.cpp Q8_0"] = peers.llama_cpp
    return _compare(engines, "cpu", CPU_BATCHES)


def on_the_gpu() -> list[Figure]:
    if load_network(DEFAULT_BUNDLE, "auto").device == "cpu":
        return []
    return _compare({OURS: _ours, "transformers.generate": peers.transformers}, "cuda", GPU_BATCHES)


def rounding_loss() -> list[Figure]:
    """What 8 bits cost, on texts that training did not see."""
    examples = _examples(400)
    sequences = encode(load_tokenizer(DEFAULT_BUNDLE), examples)
    characters = sum(len(example.text) + len(example.name) for example in examples)
    figures = []
    for device in (EXACT_CPU, "cpu"):
        network, nats = load_network(DEFAULT_BUNDLE, device), 0.0
        for tokens, given in sequences:
            written = tokens[given:]
            [states] = read(network, [tokens[:-1]], [len(written)])
            nats -= float(log_softmax(states.logits)[range(len(written)), written].sum())
        figures.append(Figure(f"Loss on {device}", nats / characters / math.log(2), "bits/char"))
    rise = 100 * (figures[1].value / figures[0].value - 1)
    return [*figures, Figure("Loss added by 8 bits", rise, "%", "under 1")]


def plot(figures: Sequence[Figure], path: Path) -> None:
    """Draw the figures of `on_the_cpu`."""
    from matplotlib import pyplot

    drawing, panels = pyplot.subplots(1, len(CPU_BATCHES), figsize=(10, 2.4), sharey=True)
    for panel, batch in zip(panels, CPU_BATCHES, strict=True):
        heading = _heading("cpu", batch)
        shown = {f.name.removeprefix(heading): f.value for f in figures if heading in f.name}
        colours = ["#d9a441" if name == OURS else "#9aa0a6" for name in shown]
        panel.bar_label(panel.barh(list(shown), shown.values(), color=colours), fmt=" %.0f")
        panel.set(title=f"Batch of {batch} (ms)", xticks=[], xlim=(0, 1.25 * max(shown.values())))
        panel.spines[["top", "right", "bottom"]].set_visible(False)
    panels[0].invert_yaxis()
    drawing.savefig(path, dpi=110, bbox_inches="tight")


def _compare(engines: dict[str, Engine], device: str, batches: Sequence[int]) -> list[Figure]:
    tokenizer = load_tokenizer(DEFAULT_BUNDLE)
    encoded = (tokenizer.encode(prompt(example.fields)).ids for example in _examples(1000))
    prompts = [tokens[-PROMPT_TOKENS:] for tokens in encoded if len(tokens) >= PROMPT_TOKENS]
    figures = []
    for name, engine in engines.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            times = process.submit(_time, engine, device, [prompts[:size] for size in batches])
        figures += [
            Figure(_heading(device, size) + name, 1000 * seconds, "ms")
            for size, seconds in zip(batches, times.result(), strict=True)
        ]
    return figures


def _time(engine: Engine, device: str, batches: Sequence[list[list[int]]]) -> list[float]:
    with TemporaryDirectory() as scratch:
        timer = engine(peers.Setup(Path(scratch), os.cpu_count() or 1, device))
        # The first run of each size only warms up.
        runs = ([timer(prompts, NEW_TOKENS) for _ in range(RUNS + 1)][1:] for prompts in batches)
        return list(map(median, runs))


def _ours(setup: peers.Setup) -> peers.Timer:
    network = load_network(DEFAULT_BUNDLE, setup.device)

    def write(prompts: list[list[int]], count: int) -> None:
        rules = Rules(Decoding(temperature=peers.TEMPERATURE), count, end=-1, quote=-1)
        groups = (
            prompts[at : at + ROWS_PER_SEARCH] for at in range(0, len(prompts), ROWS_PER_SEARCH)
        )
        decode(network, [Sampler(list(map(Prompt, group)), rules, Random(0)) for group in groups])

    return peers.timed(write)


def _heading(device: str, batch: int) -> str:
    return f"Batch of {batch} on {device}: "


def _examples(count: int) -> list[Example]:
    seen, _ = split(Corpus.read())
    return list(islice(composed(seen, 0, Random("benchmark")), count))
