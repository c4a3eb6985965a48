"""The training loop. `accelerate` places it on a CPU, one GPU or several."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Protocol, TypeVar

import torch
from accelerate import Accelerator
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.optim import Optimizer
from transformers import GPT2LMHeadModel

from model.engine.lstm import Lstm
from training.checkpoints import Progress, load_checkpoint, save_checkpoint
from training.losses import Losses
from training.muon import Muon
from training.progress import Report, training_bar
from training.recipe import Schedule
from training.tokenizing import Encoded

CHECKPOINT_SECONDS = 60
_IGNORED = -100
# Rows computed at once: a whole batch's would not fit the processor's cache.
_LOGITS = 512
# Batches are cut from runs of this many, sorted by length, so that hardly any padding is computed.
_BATCHES_SORTED_TOGETHER = 40

# Torch keeps bfloat16 kernels for a thousand shapes, which takes gigabytes. A step needs this many.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "64")

Batch = Sequence[Encoded]


class Item(Protocol):
    """All that the loop knows of an example. The rest is for the objective to read."""

    @property
    def length(self) -> int:
        """Examples of like length share a batch."""

    @property
    def predicted(self) -> int:
        """How many terms it adds to the summed loss."""


_Item = TypeVar("_Item", bound=Item)


class SummedLoss(nn.Module):
    """The loss of a batch, with logits computed only where a token is to be predicted."""

    def __init__(self, model: GPT2LMHeadModel | Lstm) -> None:
        super().__init__()
        self.model = model

    def forward(self, batch: Batch) -> Tensor:
        longest = max(len(tokens) for tokens, _ in batch)
        # Padding goes on the right, where causal attention hides it without a mask.
        inputs = [tokens[:-1] + [0] * (longest - len(tokens)) for tokens, _ in batch]
        targets = [
            [_IGNORED] * (given - 1) + tokens[given:] + [_IGNORED] * (longest - len(tokens))
            for tokens, given in batch
        ]
        input_ids, labels = torch.tensor([inputs, targets], device=self.model.device)
        if isinstance(self.model, Lstm):
            hidden = self.model(input_ids)
        else:
            hidden = self.model.transformer(input_ids, use_cache=False).last_hidden_state
        wanted = labels != _IGNORED
        pieces = zip(hidden[wanted].split(_LOGITS), labels[wanted].split(_LOGITS), strict=True)
        losses = [cross_entropy(self.model.lm_head(h), y, reduction="sum") for h, y in pieces]
        return torch.stack(losses).sum()


def train(
    model: nn.Module,
    items: Sequence[Item],
    schedule: Schedule,
    seed: int,
    checkpoint: Path,
    accelerator: Accelerator,
    report: Report,
    objective: nn.Module | None = None,
) -> Losses:
    """Train in place, going on from the checkpoint if there is one.

    `objective` returns the summed loss of a list of items. A language model has `SummedLoss` by
    default, and any other model is its own.
    """
    if objective is None:
        objective = SummedLoss(model) if isinstance(model, GPT2LMHeadModel | Lstm) else model
    batches = _batches(items, schedule, Random(seed))
    summed_loss = accelerator.prepare(objective.train())
    is_halved = schedule.bfloat16 and _has_bfloat16(accelerator.device)
    if is_halved and accelerator.device.type == "cpu" and isinstance(model, GPT2LMHeadModel):
        model.set_attn_implementation("eager")  # the fused kernel's gradient is far slower there
    optimisers = _optimisers(model, schedule, torch.bfloat16 if is_halved else torch.float32)
    done, losses, seconds = (
        load_checkpoint(checkpoint, model, optimisers) if checkpoint.exists() else (0, [], 0)
    )
    saved_at, began = time.monotonic(), time.process_time() - seconds
    for step, batch in enumerate(batches[done:], done + 1):
        # Seeded by the step, so that dropout is the same whether or not the run was resumed.
        torch.manual_seed(seed + step * accelerator.num_processes + accelerator.process_index)
        share = batch[accelerator.process_index :: accelerator.num_processes]
        predicted = sum(item.predicted for item in batch)
        with torch.autocast(accelerator.device.type, torch.bfloat16, enabled=is_halved):
            loss = summed_loss(share) * accelerator.num_processes / predicted
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(model.parameters(), 1.0)
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = _learning_rate(schedule, step, len(batches))
            optimiser.step()
            optimiser.zero_grad()
        losses.append(accelerator.reduce(loss.detach(), "mean").item())
        seconds = time.process_time() - began
        is_due = step == len(batches) or time.monotonic() - saved_at > CHECKPOINT_SECONDS
        if is_due and accelerator.is_main_process:
            save_checkpoint(checkpoint, Progress(step, losses, seconds), model, optimisers)
            saved_at = time.monotonic()
        if accelerator.is_main_process:
            report(step, len(batches), losses[-1])
    return Losses.thinned(losses, seconds)


def train_in_one_sitting(
    model: nn.Module, items: Sequence[Item], schedule: Schedule, seed: int
) -> Losses:
    """Keeps no checkpoint, and leaves the model on the CPU, ready to be asked."""
    with TemporaryDirectory() as folder, training_bar() as report:
        checkpoint = Path(folder, "run.safetensors")
        losses = train(model, items, schedule, seed, checkpoint, Accelerator(), report)
    model.cpu().eval()
    return losses


def _batches(items: Sequence[_Item], schedule: Schedule, rng: Random) -> list[list[_Item]]:
    size, span = schedule.batch, schedule.batch * _BATCHES_SORTED_TOGETHER
    batches: list[list[_Item]] = []
    for _ in range(schedule.epochs):
        shuffled = rng.sample(items, len(items) - len(items) % size)
        for start in range(0, len(shuffled), span):
            run = sorted(shuffled[start : start + span], key=lambda item: item.length)
            cut = [run[at : at + size] for at in range(0, len(run), size)]
            batches += rng.sample(cut, len(cut))
    return batches


def _has_bfloat16(device: torch.device) -> bool:
    """In hardware. Emulated, it takes several times as long as float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _optimisers(model: nn.Module, schedule: Schedule, precision: torch.dtype) -> list[Optimizer]:
    rate, decay = schedule.learning_rate, schedule.weight_decay
    if schedule.optimiser == "adam":
        return [torch.optim.AdamW(model.parameters(), rate, weight_decay=decay)]
    tables = {part.weight for part in model.modules() if isinstance(part, nn.Embedding)}
    matrices = [each for each in model.parameters() if each.dim() == 2 and each not in tables]
    taken = set(matrices)
    rest = [weights for weights in model.parameters() if weights not in taken]
    adam = torch.optim.AdamW(rest, rate, betas=(0.9, 0.98), weight_decay=0, fused=True)
    return [Muon(matrices, rate, decay, precision), adam]


def _learning_rate(schedule: Schedule, step: int, steps: int) -> float:
    rising = step / max(schedule.warm_up * steps, 1)
    falling = (steps - step + 1) / max(schedule.cool_down * steps, 1)
    return schedule.learning_rate * min(rising, falling, 1)
