"""Our trainer beside a default `transformers.Trainer`, on the same model and examples."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from model.bundle import DEFAULT_BUNDLE, TOKENIZER
from model.loading import load_tokenizer
from training.corpus import Corpus
from training.examples import make_examples
from training.recipe import read_recipe
from training.tokenizing import Encoded, encode

EXAMPLES = 1920


def tokens_a_second() -> list[Figure]:
    recipe = read_recipe("default")
    data = recipe.data.model_copy(update={"examples": EXAMPLES})
    tokenizer = load_tokenizer(DEFAULT_BUNDLE)
    sequences = encode(tokenizer, make_examples(Corpus.read(), data, Random(0)))
    sequences = [item for item in sequences if len(item.tokens) <= recipe.shape.context]
    sequences = sequences[: len(sequences) - len(sequences) % recipe.schedule.batch]
    tokens = sum(len(item.tokens) for item in sequences)
    runs = partial(_ours, bfloat16=True), partial(_ours, bfloat16=False), _trainer
    speeds = []
    for run in runs:
        with TemporaryDirectory() as scratch:
            speeds.append(tokens / run(sequences, Path(scratch)))
    ours, in_float32, theirs = speeds
    return [
        Figure("Training: Taberna", ours, "tokens/s"),
        Figure("Training: Taberna without bfloat16", in_float32, "tokens/s"),
        Figure("Training: transformers.Trainer", theirs, "tokens/s"),
        Figure("Training: times as fast", ours / theirs, "x", "2"),
    ]


def _ours(sequences: Sequence[Encoded], scratch: Path, bfloat16: bool) -> float:
    from accelerate import Accelerator

    from training.trainer import train

    model = _untrained_model()
    schedule = read_recipe("default").schedule.model_copy(update={"bfloat16": bfloat16})
    start = time.perf_counter()
    train(
        model, sequences, schedule, 0, scratch / "run.safetensors", Accelerator(), lambda *_: None
    )
    return time.perf_counter() - start


def _trainer(sequences: Sequence[Encoded], scratch: Path) -> float:
    from transformers import (
        DataCollatorForLanguageModeling,
        PreTrainedTokenizerFast,
        PrinterCallback,
        Trainer,
        TrainingArguments,
    )

    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(DEFAULT_BUNDLE / TOKENIZER))
    tokenizer.pad_token = tokenizer.convert_ids_to_tokens(0)
    trainer = Trainer(
        _untrained_model(),
        TrainingArguments(str(scratch), num_train_epochs=1, disable_tqdm=True),
        DataCollatorForLanguageModeling(tokenizer, mlm=False),
        [{"input_ids": item.tokens} for item in sequences],
    )
    trainer.remove_callback(PrinterCallback)
    start = time.perf_counter()
    trainer.train()
    return time.perf_counter() - start


def _untrained_model():
    from transformers import GPT2Config, GPT2LMHeadModel

    return GPT2LMHeadModel(GPT2Config.from_pretrained(DEFAULT_BUNDLE))
