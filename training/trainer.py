"""The training loop. `accelerate` places it on a CPU, one GPU or several."""

import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from accelerate import Accelerator
from torch import Tensor, nn
from torch.optim import Optimizer
from transformers import GPT2LMHeadModel

from training.checkpoints import load_checkpoint, save_checkpoint
from training.losses import Losses
from training.muon import Muon
from training.progress import Report
from training.recipe import Schedule
from training.tokenizing import Encoded

CHECKPOINT_SECONDS = 60
_IGNORED = -100
# Batches are cut from runs of this many, sorted by length, so that hardly any padding is computed.
_BATCHES_SORTED_TOGETHER = 40

Batch = Sequence[Encoded]


class SummedLoss(nn.Module):
    """The loss of a batch, with logits computed only where a token is to be predicted."""

    def __init__(self, model: GPT2LMHeadModel) -> None:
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
        hidden = self.model.transformer(input_ids, use_cache=False).last_hidden_state
        wanted = labels != _IGNORED
        logits = self.model.lm_head(hidden[wanted])
        return nn.functional.cross_entropy(logits, labels[wanted], reduction="sum")


def train(
    model: GPT2LMHeadModel,
    sequences: Sequence[Encoded],
    schedule: Schedule,
    seed: int,
    checkpoint: Path,
    accelerator: Accelerator,
    report: Report,
    objective: SummedLoss | None = None,
) -> Losses:
    """Train in place, going on from the checkpoint if there is one."""
    batches = _batches(sequences, schedule, Random(seed))
    summed_loss = accelerator.prepare((objective or SummedLoss(model)).train())
    optimisers = _optimisers(model, schedule)
    done, losses = (
        load_checkpoint(checkpoint, model, optimisers) if checkpoint.exists() else (0, [])
    )
    saved_at = time.monotonic()
    for step, batch in enumerate(batches[done:], done + 1):
        # Seeded by the step, so that dropout is the same whether or not the run was resumed.
        torch.manual_seed(seed + step * accelerator.num_processes + accelerator.process_index)
        share = batch[accelerator.process_index :: accelerator.num_processes]
        predicted = sum(len(tokens) - given for tokens, given in batch)
        loss = summed_loss(share) * accelerator.num_processes / predicted
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(model.parameters(), 1.0)
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = _learning_rate(schedule, step, len(batches))
            optimiser.step()
            optimiser.zero_grad()
        losses.append(accelerator.reduce(loss.detach(), "mean").item())
        is_due = step == len(batches) or time.monotonic() - saved_at > CHECKPOINT_SECONDS
        if is_due and accelerator.is_main_process:
            save_checkpoint(checkpoint, step, losses, model, optimisers)
            saved_at = time.monotonic()
        if accelerator.is_main_process:
            report(step, len(batches), losses[-1])
    return Losses.thinned(losses, len(batches))


def _batches(sequences: Sequence[Encoded], schedule: Schedule, rng: Random) -> list[Batch]:
    size, span = schedule.batch, schedule.batch * _BATCHES_SORTED_TOGETHER
    batches: list[Batch] = []
    for _ in range(schedule.epochs):
        shuffled = rng.sample(sequences, len(sequences) - len(sequences) % size)
        for start in range(0, len(shuffled), span):
            run = sorted(shuffled[start : start + span], key=lambda item: len(item.tokens))
            cut = [run[at : at + size] for at in range(0, len(run), size)]
            batches += rng.sample(cut, len(cut))
    return batches


def _optimisers(model: GPT2LMHeadModel, schedule: Schedule) -> list[Optimizer]:
    rate, decay = schedule.learning_rate, schedule.weight_decay
    if schedule.optimiser == "adam":
        return [torch.optim.AdamW(model.parameters(), rate, weight_decay=decay)]
    matrices = [weights for weights in model.transformer.h.parameters() if weights.dim() == 2]
    taken = set(matrices)
    rest = [weights for weights in model.parameters() if weights not in taken]
    adam = torch.optim.AdamW(rest, rate, betas=(0.9, 0.98), weight_decay=0, fused=True)
    return [Muon(matrices, rate, decay), adam]


def _learning_rate(schedule: Schedule, step: int, steps: int) -> float:
    rising = step / max(schedule.warm_up * steps, 1)
    falling = (steps - step + 1) / max(schedule.cool_down * steps, 1)
    return schedule.learning_rate * min(rising, falling, 1)
