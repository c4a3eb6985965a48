"""Writes the files of a bundle."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from safetensors import numpy as numpy_files
from safetensors import torch as torch_files
from tokenizers import Tokenizer
from transformers import GPT2LMHeadModel

from model import bundle
from model.copy_index import CopyIndex
from model.engine.lstm import Lstm
from model.engine.word_pairs import Pairs
from model.plan import Example
from model.usage import Usage
from training.corpus import Corpus
from training.recipe import Recipe


def save_model(folder: Path, model: GPT2LMHeadModel | Lstm | Pairs, tokenizer: Tokenizer) -> None:
    folder.mkdir(parents=True)
    tokenizer.save(str(folder / bundle.TOKENIZER), pretty=False)
    if isinstance(model, Pairs):
        config = json.dumps({"model_type": bundle.Architecture.PAIRS})
        numpy_files.save_file(asdict(model), folder / bundle.WEIGHTS)
    else:
        config = _config(model)
        # Half precision halves the file; the network computes in single precision again.
        weights = {name: tensor.data.half() for name, tensor in model.named_parameters()}
        torch_files.save_file(weights, folder / bundle.WEIGHTS, metadata={"format": "pt"})
    (folder / bundle.CONFIG).write_text(config, "utf-8")


def _config(model: GPT2LMHeadModel | Lstm) -> str:
    if isinstance(model, Lstm):
        return json.dumps({"model_type": bundle.Architecture.LSTM, "sizes": model.sizes._asdict()})
    model.config.architectures = [type(model).__name__]
    return model.config.to_json_string()


def save_knowledge(
    folder: Path, corpus: Corpus, examples: Sequence[Example], earlier: Usage | None = None
) -> None:
    """`earlier` is what the model had met before these examples."""
    vocabulary = corpus.vocabulary.model_dump_json(exclude_defaults=True)
    (folder / bundle.VOCABULARY).write_text(vocabulary, "utf-8")
    usage = Usage.build(examples)
    usage = Usage(np.union1d(usage.runs, earlier.runs)) if earlier else usage
    numpy_files.save_file(asdict(usage), folder / bundle.USAGE)
    numpy_files.save_file(asdict(CopyIndex.build(corpus.written())), folder / bundle.COPY_INDEX)


def seal(
    folder: Path, recipe: Recipe, corpus: Corpus, scores: dict[str, float], seconds: float
) -> bundle.Manifest:
    written = corpus.ideas if recipe.reads_plans else corpus.texts
    return write_manifest(
        folder,
        recipe.name,
        kinds=tuple(k.name for k in corpus.kinds if any(item.kind == k.name for item in written)),
        reads_plans=recipe.reads_plans,
        data_hash=corpus.digest(),
        recipe=recipe.model_dump(mode="json"),
        scores=scores,
        training_seconds=round(seconds, 2),
    )


def write_manifest(folder: Path, name: str, **fields: object) -> bundle.Manifest:
    """The id follows from `name` and the files that the folder has by now."""
    for path in folder.iterdir():
        # Safetensors writes for the owner alone, and a service may be another user.
        path.chmod(0o644)
    files = {path.name: bundle.file_digest(path) for path in sorted(folder.iterdir())}
    identity = {"id": f"{name}-{short_hash(json.dumps(files))}", "files": files}
    manifest = bundle.Manifest.model_validate(fields | identity)
    (folder / bundle.MANIFEST).write_text(manifest.model_dump_json(indent=2) + "\n", "utf-8")
    return manifest


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]
