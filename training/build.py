"""From a corpus and a recipe to a bundle."""

import shutil
import time
from pathlib import Path
from random import Random

import torch
from accelerate import Accelerator
from safetensors import torch as torch_files

from model import bundle
from model.engine.network import read
from model.engine.word_pairs import Pairs
from model.loading import Parts
from model.screening.classifier import Classifier
from training import progress
from training.bundling import save_knowledge, save_model, seal
from training.corpus import Corpus
from training.critic_fitting import fit_critic
from training.errors import TrainingError
from training.examples import of_kinds, split
from training.losses import Losses
from training.recipe import Recipe
from training.scoring import Scorer, held_out_sets
from training.stages import Stages
from training.starting import starting_point


def build_bundle(
    recipe: Recipe,
    corpus: Corpus,
    out: Path,
    work: Path,
    screen: Path = bundle.DEFAULT_BUNDLE / bundle.SCREEN,
) -> bundle.Manifest | None:
    """Train, or resume from a checkpoint under `work`, and write the bundle to `out`.

    `screen` is the screening classifier, which is trained apart and goes in as it is.
    Of several processes, only the main one writes the bundle and returns its manifest.
    """
    if out.exists():
        raise TrainingError(
            f"{out} exists, and a bundle is never overwritten; choose another --out"
        )
    Classifier.load(screen)  # a bad file should fail now, not after hours
    # Unless told that it is on the CPU, each process there would train a model of its own.
    accelerator = Accelerator(cpu=not torch.accelerator.is_available())
    seen, held_out = split(of_kinds(corpus, recipe.kinds) if recipe.kinds else corpus)
    began = time.process_time()
    model, tokenizer, examples = starting_point(recipe, seen)
    if isinstance(model, Pairs):
        losses = Losses(step=[], loss=[], seconds=time.process_time() - began)
    else:
        losses = Stages(recipe, model, tokenizer, work, accelerator).run(examples, seen.digest())
    accelerator.end_training()
    if not accelerator.is_main_process:
        return None

    progress.note("Scoring, indexing and fitting the critic")
    unfinished = out.with_name(f".{out.name}.unfinished")
    shutil.rmtree(unfinished, ignore_errors=True)
    save_model(unfinished, model, tokenizer)
    save_knowledge(unfinished, seen, examples)
    losses.save(unfinished)
    sets = held_out_sets(seen, held_out, recipe.seed, reads_plans=recipe.reads_plans)
    scores = Scorer(unfinished).scores(sets)
    parts = Parts.load(unfinished, "auto")
    width = read(parts.network, [[0]], [1])[0].hidden.shape[1]
    head = fit_critic(parts.critic(), width, examples, seen.grades, Random(recipe.seed))
    torch_files.save_file(head, unfinished / bundle.CRITIC)
    shutil.copyfile(screen, unfinished / bundle.SCREEN)
    manifest = seal(unfinished, recipe, seen, scores, losses.seconds)
    unfinished.rename(out)
    return manifest
