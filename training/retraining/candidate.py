"""Fine-tunes a built bundle's generator, and writes the result as a bundle of its own."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from random import Random

from accelerate import Accelerator

from model import bundle
from model.loading import load_tokenizer, load_usage
from model.plan import Example
from model.taste import Taste
from model.writer import Writer
from training import progress
from training.bundling import save_knowledge, save_model, short_hash, write_manifest
from training.pretrained import load_bundled
from training.recipe import Schedule
from training.retraining import lessons
from training.retraining.preference import PreferenceLoss
from training.retraining.ratings import FROZEN, Rating, freeze
from training.retraining.syllabus import Syllabus
from training.scoring import UNUSED_SEED, Scorer, held_out_sets
from training.tokenizing import Encoded, encode
from training.trainer import train

NAME = "retrained"
SCHEDULE = Schedule(optimiser="adam", learning_rate=3e-5, batch=16, warm_up=0.1, cool_down=0.7)
# At the gentler rate, hardly any new idea is learnt.
RATE_FOR_NEW_IDEAS = 1e-4
SCORED_EXAMPLES = 200


@dataclass(frozen=True)
class Material:
    """All that a candidate learns from."""

    syllabus: Syllabus
    ratings: list[Rating]
    taste: Taste
    seed: int


def make_candidate(origin: Path, material: Material, folder: Path) -> bundle.Manifest:
    """`folder` is created, and its parent used for scratch."""
    syllabus, rng, parent = material.syllabus, Random(material.seed), Writer(origin)
    new = lessons.new_examples(syllabus, rng)
    liked, disliked = lessons.rated_examples(material.ratings, parent, rng)
    revision = lessons.revision(syllabus, material.taste, len(new), rng)
    progress.note(
        f"Fine-tuning {parent.manifest.id} on {len(liked)} liked and {len(disliked)} disliked"
        f" texts, {len(new)} examples of your own, and {len(revision)} from the corpus"
    )
    model, tokenizer = load_bundled(origin), load_tokenizer(origin)

    def encoded(examples: list[Example]) -> list[Encoded]:
        context = model.config.n_positions
        return [item for item in encode(tokenizer, examples) if len(item.tokens) <= context]

    sequences = encoded([*new, *liked, *revision])
    objective = PreferenceLoss(model, encoded(liked), encoded(disliked))
    rate = {"learning_rate": RATE_FOR_NEW_IDEAS} if syllabus.new.ideas else {}
    schedule = SCHEDULE.model_copy(update=rate)
    checkpoint = folder.with_suffix(".safetensors")
    with progress.training_bar() as report:
        losses = train(
            model, sequences, schedule, material.seed, checkpoint, Accelerator(), report, objective
        )

    save_model(folder, model, tokenizer)
    losses.save(folder)
    # Liked texts stay out of the usage, or a slip that was liked would pass for Spanish.
    save_knowledge(folder, syllabus.whole, new, load_usage(origin))
    for name in bundle.CRITIC, bundle.SCREEN:
        shutil.copyfile(origin / name, folder / name)
    (folder / bundle.TASTE).write_text(material.taste.model_dump_json(), "utf-8")
    freeze(material.ratings, folder)
    return write_manifest(
        folder,
        NAME,
        parent=parent.manifest.id,
        kinds=parent.manifest.kinds,
        data_hash=short_hash(syllabus.whole.digest() + bundle.file_digest(folder / FROZEN)),
        recipe={
            "name": NAME,
            "seed": material.seed,
            "imports": syllabus.imports,
            "schedule": schedule.model_dump(),
        },
        scores=held_out_scores(folder, syllabus),
        training_seconds=round(losses.seconds, 2),
    )


def held_out_scores(folder: Path, syllabus: Syllabus) -> dict[str, float]:
    sets = held_out_sets(syllabus.known, syllabus.held_out, UNUSED_SEED)
    return Scorer(folder).scores({name: each[:SCORED_EXAMPLES] for name, each in sets.items()})
