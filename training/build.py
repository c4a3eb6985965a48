"""From a corpus and a recipe to a bundle."""

import hashlib
import shutil
from pathlib import Path
from random import Random

import torch
from accelerate import Accelerator
from safetensors import torch as torch_files
from tokenizers import Tokenizer
from transformers import GPT2Config, GPT2LMHeadModel

from model import bundle
from model.loading import Parts
from model.plan import END, START, Example
from model.screening.classifier import Classifier
from training import progress
from training.bundling import save_knowledge, save_model, seal, short_hash
from training.corpus import Corpus
from training.critic_fitting import fit_critic
from training.errors import TrainingError
from training.examples import make_examples, split
from training.pretrained import load_pretrained
from training.recipe import JoinedData, Recipe, Shape
from training.scoring import bits_per_character, held_out_sets
from training.tokenizing import cut_into_blocks, encode, train_tokenizer
from training.trainer import train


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
    if recipe.schedule.batch < accelerator.num_processes:
        raise TrainingError(f"{accelerator.num_processes} processes need a batch at least as large")
    seen, held_out = split(corpus)
    model, tokenizer, examples = _starting_point(recipe, seen)
    sequences = encode(tokenizer, examples)
    if isinstance(recipe.data, JoinedData):
        sequences = cut_into_blocks(sequences, recipe.data.block)
    sequences = [item for item in sequences if len(item.tokens) <= model.config.n_positions]
    if len(sequences) < recipe.schedule.batch:
        raise TrainingError(f"The corpus gives {len(sequences)} examples, less than one batch")

    # Named after all that shapes the run, so that a changed recipe or corpus starts afresh.
    base = _digest(model) if recipe.base else ""
    run = short_hash(recipe.model_dump_json() + seen.digest() + tokenizer.to_str() + base)
    work.mkdir(parents=True, exist_ok=True)
    checkpoint = work / f"{recipe.name}-{run}.safetensors"
    progress.note(f"{'Resuming from' if checkpoint.exists() else 'Checkpoints go to'} {checkpoint}")
    with progress.training_bar() as report:
        losses = train(
            model, sequences, recipe.schedule, recipe.seed, checkpoint, accelerator, report
        )
    accelerator.end_training()
    if not accelerator.is_main_process:
        return None

    progress.note("Scoring, indexing and fitting the critic")
    reads_plans = not isinstance(recipe.data, JoinedData)
    scores = {
        f"bits_per_character_{name}": round(bits_per_character(model, tokenizer, unseen), 4)
        for name, unseen in held_out_sets(
            seen, held_out, recipe.seed, reads_plans=reads_plans
        ).items()
    }
    unfinished = out.with_name(f".{out.name}.unfinished")
    shutil.rmtree(unfinished, ignore_errors=True)
    save_model(unfinished, model, tokenizer)
    save_knowledge(unfinished, seen, examples)
    losses.save(unfinished)
    critic = Parts.load(unfinished, "auto").critic()
    head = fit_critic(critic, model.config.n_embd, examples, corpus.grades, Random(recipe.seed))
    torch_files.save_file(head, unfinished / bundle.CRITIC)
    shutil.copyfile(screen, unfinished / bundle.SCREEN)
    manifest = seal(unfinished, recipe, seen, scores, losses.seconds)
    unfinished.rename(out)
    return manifest


def _starting_point(
    recipe: Recipe, corpus: Corpus
) -> tuple[GPT2LMHeadModel, Tokenizer, list[Example]]:
    torch.manual_seed(recipe.seed)
    if recipe.shape is None:
        # Before the examples, so that a base that will not do fails at once.
        return *load_pretrained(str(recipe.base)), _examples(recipe, corpus)
    examples = _examples(recipe, corpus)
    tokenizer = train_tokenizer(examples, recipe.shape.vocabulary)
    return _new_model(recipe.shape, tokenizer), tokenizer, examples


def _examples(recipe: Recipe, corpus: Corpus) -> list[Example]:
    progress.note("Preparing examples")
    return make_examples(corpus, recipe.data, Random(recipe.seed))


def _digest(model: GPT2LMHeadModel) -> str:
    digest = hashlib.sha256()
    for weights in model.parameters():
        digest.update(weights.detach().numpy().data)
    return digest.hexdigest()


def _new_model(shape: Shape, tokenizer: Tokenizer) -> GPT2LMHeadModel:
    config = GPT2Config(
        vocab_size=tokenizer.get_vocab_size(),
        n_positions=shape.context,
        n_embd=shape.width,
        n_layer=shape.layers,
        n_head=shape.heads,
        activation_function="gelu",
        resid_pdrop=shape.dropout,
        embd_pdrop=shape.dropout,
        attn_pdrop=shape.dropout,
        bos_token_id=tokenizer.token_to_id(START),
        eos_token_id=tokenizer.token_to_id(END),
    )
    return GPT2LMHeadModel(config)
