"""Takes a model through its recipe's stages of training, each with a checkpoint of its own."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from accelerate import Accelerator
from tokenizers import Tokenizer
from transformers import GPT2LMHeadModel

from model.engine.lstm import Lstm
from model.plan import Example
from training import progress
from training.bundling import short_hash
from training.errors import TrainingError
from training.losses import Losses
from training.recipe import Recipe, Schedule, WholeData
from training.tokenizing import Encoded, cut_into_blocks, encode
from training.trainer import train

PLAIN_BLOCK = 128


@dataclass(frozen=True)
class Stages:
    recipe: Recipe
    model: GPT2LMHeadModel | Lstm
    tokenizer: Tokenizer
    work: Path
    accelerator: Accelerator

    def run(self, examples: Sequence[Example], corpus_digest: str) -> Losses:
        """Returns the last stage's losses, with the time of them all."""
        recipe, sequences = self.recipe, encode(self.tokenizer, examples)
        if isinstance(recipe.data, WholeData) and recipe.data.block:
            sequences = cut_into_blocks((item.tokens for item in sequences), recipe.data.block)
        earlier = self._pretrain(recipe.pretraining).seconds if recipe.pretraining else 0
        assert recipe.schedule  # only counts have none
        inputs = recipe.model_dump_json() + corpus_digest
        losses = self._train("The corpus", sequences, recipe.schedule, inputs)
        return losses.model_copy(update={"seconds": earlier + losses.seconds})

    def _pretrain(self, schedule: Schedule) -> Losses:
        path = Path(str(self.recipe.plain_text))
        try:
            text = path.read_text("utf-8-sig").lower()
        except UnicodeDecodeError as error:
            raise TrainingError(f"{path} is not text in UTF-8: {error}") from error
        lines = (" ".join(["", *line.split()]) for line in text.splitlines())
        blocks = cut_into_blocks((self.tokenizer.encode(line).ids for line in lines), PLAIN_BLOCK)
        # Without the second stage's schedule, so that trying another repeats only that stage.
        inputs = self.recipe.model_dump_json(exclude={"schedule"}) + text
        return self._train(str(path), blocks, schedule, inputs)

    def _train(
        self, source: str, sequences: list[Encoded], schedule: Schedule, inputs: str
    ) -> Losses:
        recipe, model, accelerator = self.recipe, self.model, self.accelerator
        if schedule.batch < (processes := accelerator.num_processes):
            raise TrainingError(f"{processes} processes need a batch at least as large")
        if isinstance(model, GPT2LMHeadModel):
            sequences = [item for item in sequences if item.length <= model.config.n_positions]
        if len(sequences) < schedule.batch:
            raise TrainingError(f"{source} gives {len(sequences)} examples, less than one batch")
        # Named after all that shapes the run, so that any change to it starts afresh.
        start = self._digest() if recipe.base or recipe.vectors or recipe.pretraining else ""
        run = short_hash(inputs + self.tokenizer.to_str() + start)
        self.work.mkdir(parents=True, exist_ok=True)
        path = self.work / f"{recipe.name}-{run}.safetensors"
        progress.note(f"{'Resuming from' if path.exists() else 'Checkpoints go to'} {path}")
        with progress.training_bar() as report:
            return train(model, sequences, schedule, recipe.seed, path, accelerator, report)

    def _digest(self) -> str:
        digest = hashlib.sha256()
        for weights in self.model.parameters():
            digest.update(weights.detach().cpu().numpy().data)
        return digest.hexdigest()
