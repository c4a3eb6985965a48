"""`taberna-train heads`."""

from enum import StrEnum
from pathlib import Path
from random import Random
from typing import Annotated

from typer import Argument, Option

from model.bundle import Architecture, read_config, verify
from model.locations import Locations
from training.cli.options import CorpusFolder
from training.corpus import DEFAULT_CORPUS, Corpus, WholeText, read_records
from training.errors import TrainingError
from training.heads.task import Task
from training.markdown import table


class TaskName(StrEnum):
    SCREENING = "screening"
    BEST_CANDIDATE = "best-candidate"
    SAME_IDEA = "same-idea"
    ANSWERS_REQUEST = "answers-request"


def heads(
    tasks: Annotated[list[TaskName] | None, Argument(show_default="all")] = None,
    model: Annotated[Path | None, Option(help="A bundle.", show_default="the active one")] = None,
    hatecheck: Annotated[
        Path | None, Option(help="Spanish HateCheck cases, as CSV, for screening.")
    ] = None,
    grades: Annotated[
        Path | None, Option(help="The folder of a filled sheet, for best-candidate.")
    ] = None,
    seed: int = 0,
    corpus: CorpusFolder = DEFAULT_CORPUS,
) -> None:
    """Fine-tune a head for each task, and compare it with a baseline and with what the bot uses."""
    from model.loading import load_vocabulary
    from training.evaluation.sheets import read_graded
    from training.heads.answers_request import answers_request
    from training.heads.best_candidate import best_candidate
    from training.heads.comparison import compare
    from training.heads.fine_tuning import fine_tune
    from training.heads.same_idea import same_idea
    from training.heads.screening import screening
    from training.screening.cases import read_examples, read_hatecheck, split

    bundle = model or Locations().registry.active()
    manifest = verify(bundle)
    if read_config(bundle)["model_type"] != Architecture.GPT2:
        raise TrainingError(f"{manifest.id} is not a GPT-2, and cannot take a head")
    written = Corpus.read(corpus)

    def prepare(name: TaskName) -> Task:
        rng = Random(0)  # whatever the seed, the same questions
        match name:
            case TaskName.SCREENING:
                cases = read_hatecheck(_needed(hatecheck, "--hatecheck", name))
                return screening(bundle, *split(cases, read_examples(corpus), written))
            case TaskName.BEST_CANDIDATE:
                sheet = read_graded(_needed(grades, "--grades", name))
                return best_candidate(bundle, written.grades, sheet, rng)
            case TaskName.SAME_IDEA:
                return same_idea(
                    list(read_records(WholeText, corpus, "texts/*-families.jsonl")), rng
                )
            case TaskName.ANSWERS_REQUEST:
                return answers_request(load_vocabulary(bundle), written.grades, rng)

    # All are prepared first, so that a bad file is found before minutes of training.
    for name, task in {name: prepare(name) for name in tasks or TaskName}.items():
        judges = {"head": fine_tune(bundle, task, seed), "baseline": task.baseline}
        groups = len({question.group for question in task.held_out})
        print(
            f"{name}, as {task.form.__name__.replace('_', ' ')}: {len(task.training)} questions"
            f" to learn from, {len(task.held_out)} held out in {groups} groups",
            table("judge", compare(judges | {"today": task.today}, task.held_out)),
            sep="\n\n",
            end="\n\n",
        )


def _needed(path: Path | None, option: str, task: TaskName) -> Path:
    if path is None:
        raise TrainingError(f"The task {task} needs {option}; give it, or name other tasks")
    return path
