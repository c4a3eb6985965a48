"""From a corpus and a recipe to a bundle."""

import math
import shutil
from itertools import islice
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
from training.examples import composed, make_examples, split, whole_example
from training.recipe import JoinedData, Recipe, Shape
from training.tokenizing import cut_into_blocks, encode, train_tokenizer
from training.trainer import SummedLoss, train

_SCORED_EXAMPLES = 400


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
    accelerator = Accelerator()
    seen, held_out = split(corpus)
    progress.note("Preparing examples")
    examples = make_examples(seen, recipe.data, Random(recipe.seed))
    tokenizer = train_tokenizer(examples, recipe.shape.vocabulary)
    sequences = encode(tokenizer, examples)
    if isinstance(recipe.data, JoinedData):
        sequences = cut_into_blocks(sequences, recipe.data.block)
    sequences = [item for item in sequences if len(item.tokens) <= recipe.shape.context]
    if len(sequences) < recipe.schedule.batch:
        raise TrainingError(f"The corpus gives {len(sequences)} examples, less than one batch")

    torch.manual_seed(recipe.seed)
    model = _new_model(recipe.shape, tokenizer)
    # Named after all that shapes the run, so that a changed recipe or corpus starts afresh.
    run = short_hash(recipe.model_dump_json() + seen.digest() + tokenizer.to_str())
    work.mkdir(parents=True, exist_ok=True)
    checkpoint = work / f"{recipe.name}-{run}.safetensors"
    progress.note(f"{'Resuming from' if checkpoint.exists() else 'Checkpoints go to'} {checkpoint}")
    with progress.training_bar() as report:
        train(model, sequences, recipe.schedule, recipe.seed, checkpoint, accelerator, report)
    if not accelerator.is_main_process:
        return None

    progress.note("Scoring, indexing and fitting the critic")
    scores = _held_out_scores(model, tokenizer, recipe, seen, held_out)
    unfinished = out.with_name(f".{out.name}.unfinished")
    shutil.rmtree(unfinished, ignore_errors=True)
    save_model(unfinished, model, tokenizer)
    save_knowledge(unfinished, seen, examples)
    critic = Parts.load(unfinished, "auto").critic()
    head = fit_critic(critic, recipe.shape.width, examples, corpus.grades, Random(recipe.seed))
    torch_files.save_file(head, unfinished / bundle.CRITIC)
    shutil.copyfile(screen, unfinished / bundle.SCREEN)
    manifest = seal(unfinished, recipe, seen, scores)
    unfinished.rename(out)
    return manifest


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


@torch.no_grad()
def _held_out_scores(
    model: GPT2LMHeadModel, tokenizer: Tokenizer, recipe: Recipe, seen: Corpus, held_out: Corpus
) -> dict[str, float]:
    """Bits per character on each sort of text that training did not see."""
    if isinstance(recipe.data, JoinedData):
        sets = {"unseen_texts": [Example({}, text.text, text.name) for text in held_out.texts]}
    else:
        sets = {"unseen_texts": [whole_example(seen, text) for text in held_out.texts]}
        for name, part in (("unseen_ideas", held_out), ("seen_ideas_in_new_texts", seen)):
            fresh = composed(part, 0, Random(recipe.seed + 1)) if part.ideas else []
            sets[name] = list(islice(fresh, _SCORED_EXAMPLES))
    loss = SummedLoss(model).eval()
    return {
        f"bits_per_character_{name}": round(
            sum(loss([sequence]).item() for sequence in encode(tokenizer, examples))
            / sum(len(example.text) + len(example.name) for example in examples)
            / math.log(2),
            4,
        )
        for name, examples in sets.items()
        if examples
    }
