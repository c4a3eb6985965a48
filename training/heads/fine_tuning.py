"""Fine-tunes a bundle's decoder on a task. The weights are not kept."""

from pathlib import Path

import torch

from training.errors import TrainingError
from training.heads.head import Head, Lesson
from training.heads.task import Judge, Task
from training.recipe import Schedule
from training.trainer import train_in_one_sitting

SCHEDULE = Schedule(
    optimiser="muon", learning_rate=1e-3, batch=16, warm_up=0.1, cool_down=0.9, bfloat16=True
)


def fine_tune(bundle: Path, task: Task, seed: int) -> Judge:
    if len(task.training) < SCHEDULE.batch or len({each.answer for each in task.held_out}) < 2:
        raise TrainingError(
            f"{len(task.training)} questions to learn from and {len(task.held_out)} held out are"
            f" too few: it takes {SCHEDULE.batch}, and both answers held out"
        )
    torch.manual_seed(seed)
    head = Head(bundle)
    lessons = [
        Lesson(head.encode(task.form(*texts)), int(answer)) for texts, answer, _ in task.training
    ]
    schedule = SCHEDULE.model_copy(update={"epochs": task.epochs})
    train_in_one_sitting(head, lessons, schedule, seed)
    return lambda *texts: head.choose(task.form(*texts))
