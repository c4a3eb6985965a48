"""Builds real, tiny bundles."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import tomllib
from contextlib import contextmanager
from itertools import count, islice

import pytest
import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast
from typer.testing import CliRunner

from model import bundle
from model.loading import load_copy_index, load_tokenizer
from model.orders import Decoding, Order
from model.plan import END, MARKERS
from model.writer import STAND_IN, Writer
from training import critic_fitting, progress, scoring, trainer
from training.build import build_bundle
from training.cli import app
from training.corpus import DEFAULT_CORPUS, Corpus, read_records
from training.errors import TrainingError
from training.evaluation.sheets import KEY
from training.evaluation.systems import Sample
from training.examples import of_kinds
from training.losses import Losses
from training.own_corpus import OwnCorpus, OwnText
from training.pretrained import load_pretrained
from training.recipe import RECIPES, read_recipe
from training.retraining.syllabus import Syllabus
from training.starting import starting_point

TINY = """
name = "tiny"
data = { source = "composed", examples = 320, inventing_share = 0.1, whole_text_share = 0.1 }
shape = { vocabulary = 700, layers = 1, width = 32, heads = 2, context = 256, dropout = 0.1 }
schedule = { optimiser = "muon", learning_rate = 1e-2, batch = 16, cool_down = 0.5 }
"""
JOINED = TINY.replace(TINY.splitlines()[2], 'data = { source = "whole", texts = 60, block = 50 }')
SHAPELESS = TINY.replace(TINY.splitlines()[3], "").replace("muon", "adam")
SCHEDULE = TINY.splitlines()[4]
LSTM = TINY.replace(TINY.splitlines()[3], "lstm = { vocabulary = 900, layers = 2, width = 16 }")
TWO_STAGE = JOINED + SCHEDULE.replace("schedule", "pretraining")
OWN_TEXT = "Licor de nabo que mi abuela guardaba bajo el gallinero. Nadie ha pedido jamás otro."


@pytest.fixture(scope="module", autouse=True)
def small_finish():
    """Scoring and the critic would take longer than the training."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scoring, "_COMPOSED_EXAMPLES", 40)
        patch.setattr(critic_fitting, "SPOILT_PAIRS", 20)
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A recipe and a small cut of the corpus."""
    folder = tmp_path_factory.mktemp("build")
    (folder / "tiny.toml").write_text(TINY)
    (folder / "joined.toml").write_text(JOINED)
    (folder / "lstm.toml").write_text(LSTM)
    (folder / "two-stage.toml").write_text(TWO_STAGE)
    (folder / "shapeless.toml").write_text(SHAPELESS)
    cuts = {"kinds": (1,), "ideas/bebida": (0, 1800, 30), "texts/drinks-plain": (400,)}
    for name in ("nouns", "traits", "frames/bebida", *cuts):
        target = folder / "corpus" / f"{name}.jsonl"
        target.parent.mkdir(parents=True, exist_ok=True)
        with (DEFAULT_CORPUS / f"{name}.jsonl").open("rb") as lines:
            target.write_bytes(b"".join(islice(lines, *cuts.get(name, (None,)))))
    return folder


@pytest.fixture(scope="module")
def built(folder):
    build(folder, folder)
    return folder / "bundle"


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """Someone else's GPT-2, whose tokenizer adds tokens, pads and truncates."""
    base = tmp_path_factory.mktemp("base")
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train(
        [str(DEFAULT_CORPUS / "texts/drinks-plain.jsonl")],
        trainers.BpeTrainer(vocab_size=600, special_tokens=[END], initial_alphabet=alphabet),
    )
    tokenizer.post_processor = processors.BertProcessing((END, 0), (END, 0))
    tokenizer.enable_truncation(8)
    tokenizer.enable_padding(length=8)
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(base)
    sizes = {"vocab_size": 600, "n_positions": 256, "n_embd": 32, "n_layer": 1, "n_head": 2}
    torch.manual_seed(1)
    GPT2LMHeadModel(GPT2Config(**sizes, bos_token_id=0, eos_token_id=0)).save_pretrained(base)
    return base


def command(folder, into, recipe="tiny.toml"):
    places = [f"--corpus={folder / 'corpus'}", f"--out={into / 'bundle'}", f"--checkpoints={into}"]
    return ["build", str(folder / recipe), *places]


def any_text(folder):
    [text] = Writer(folder).write([Order(seed=1, decoding=Decoding(guards=False))])[0].texts
    return text


def build(folder, into, recipe="tiny.toml", **overrides):
    chosen = read_recipe(str(folder / recipe) if recipe.endswith(".toml") else recipe, **overrides)
    return build_bundle(chosen, Corpus.read(folder / "corpus"), into / "bundle", into)


@pytest.fixture
def steps(monkeypatch):
    """Those reported. Each is saved and takes a second, and the seventh is interrupted."""
    steps = []

    def interrupt_once(step, *_):
        steps.append(step)
        if len(steps) == 7:
            raise KeyboardInterrupt

    monkeypatch.setattr(time, "process_time", count().__next__)
    monkeypatch.setattr(trainer, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(progress, "training_bar", contextmanager(lambda: (yield interrupt_once)))
    return steps


def test_the_bundle_has_learnt_and_loads_in_both_engines(built):
    manifest = bundle.verify(built)
    assert manifest.kinds == ("bebida",)
    # Guessing evenly among 700 pieces would cost about 3.7 bits a character.
    assert manifest.scores["bits_per_character_seen_ideas_in_new_texts"] < 3.4
    assert GPT2LMHeadModel.from_pretrained(built).config.n_layer == 1
    assert any_text(built).model == manifest.id
    losses = Losses.read(built)
    assert losses.step == list(range(1, 21))
    assert losses.loss[-1] < losses.loss[0] - 1


def test_a_long_history_is_thinned_to_means():
    whole = Losses.thinned(range(1001), seconds=1)
    assert (len(whole.step), whole.step[0], whole.loss[0]) == (167, 6, 2.5)
    assert (whole.step[-1], whole.loss[-1]) == (1001, 998)


def test_an_interrupted_run_resumes_to_the_same_bundle(folder, built, tmp_path, steps):
    with pytest.raises(KeyboardInterrupt):
        build(folder, tmp_path)
    assert not (tmp_path / "bundle").exists()

    resumed = build(folder, tmp_path)
    assert resumed.id == bundle.read_manifest(built).id
    assert resumed.training_seconds == len(steps)
    assert steps == list(range(1, len(steps) + 1))


def test_two_processes_train_one_model(folder, built, tmp_path):
    # --multi_gpu is the launcher for several processes, whether or not they have GPUs.
    launch = ["--multi_gpu", "--num_processes=2", "--main_process_port=0", "-m", "training"]
    subprocess.run(
        [sys.executable, "-m", "accelerate.commands.launch", *launch, *command(folder, tmp_path)],
        env=os.environ
        | {"CUDA_VISIBLE_DEVICES": "", "GLOO_SOCKET_IFNAME": socket.if_indextoname(1)},
        check=True,
        timeout=300,
    )
    alone, together = (Losses.read(path).loss for path in (built, tmp_path / "bundle"))
    assert together != alone  # each process drew its own dropout
    assert together == pytest.approx(alone, abs=0.03)


def test_a_model_of_joined_texts_is_given_no_plan(folder, tmp_path):
    assert not build(folder, tmp_path, "joined.toml").reads_plans
    assert any_text(tmp_path / "bundle").plan == {}


def test_pretraining_resumes_counts_its_time_and_helps(folder, tmp_path, steps):
    text = tmp_path / "plain.txt"
    text.write_text("\n".join(each.text for each in Corpus.read(folder / "corpus").texts), "utf-8")
    with pytest.raises(KeyboardInterrupt):
        build(folder, tmp_path, "two-stage.toml", plain_text=text)
    both = build(folder, tmp_path, "two-stage.toml", plain_text=text)
    second = Losses.read(tmp_path / "bundle").step
    assert steps == [*range(1, len(steps) - len(second) + 1), *second]
    assert both.training_seconds == len(steps)
    score = "bits_per_character_unseen_texts"
    assert both.scores[score] < build(folder, tmp_path / "alone", "joined.toml").scores[score]


def test_shannons_generators_write_and_are_compared(folder, built, tmp_path):
    options = ["--graded=2", "-n1", f"--corpus={folder / 'corpus'}", f"--page={tmp_path}/page"]
    for name in "shannon-words", "shannon-pairs":
        build(folder, tmp_path, name)
        options.append(f"--baseline={(tmp_path / 'bundle').rename(tmp_path / name)}")
    arguments = ["eval", f"--model={built}", f"--sheet={tmp_path}/sheet", *options]
    printed = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    rows = re.findall(r"\| bebida, ([\w-]+)-\w{10} +\| [\d,]+ +\| [\d.]+ s +\| ([\d.]+)", printed)
    bits = {name: float(figure) for name, figure in rows}
    assert bits["shannon-pairs"] < bits["shannon-words"] < bits["tiny"]
    samples = list(read_records(Sample, tmp_path / "sheet", KEY))
    assert {"shannon-words, top-p", "shannon-pairs, top-p"} < {each.system for each in samples}
    assert not any(END in each.text or STAND_IN in each.text.lower() for each in samples)
    assert "two have the same" in str(
        CliRunner().invoke(app, ["eval", *options, options[-1]]).exception
    )


def test_an_lstm_starts_from_vectors_and_serves_but_is_not_retrained(folder, tmp_path):
    (tmp_path / "vectors").write_text("3 4\nDe 9 9 -9 -9\nde 0 0 0 1\nzzz 1 2 3 4\n")
    recipe = read_recipe(str(folder / "lstm.toml"), vectors=tmp_path / "vectors")
    model, tokenizer, _ = starting_point(recipe, Corpus.read(folder / "corpus"))
    assert model.embed.weight[tokenizer.encode(" de").ids[0]].sign().tolist() == [1, 1, -1, -1]

    manifest, out = build(folder, tmp_path, "lstm.toml"), tmp_path / "bundle"
    assert Losses.read(out).loss[-1] < Losses.read(out).loss[0] - 0.5
    assert any_text(out).model == manifest.id
    with pytest.raises(TrainingError, match="not a GPT-2"):
        Syllabus.of(Corpus.read(folder / "corpus"), out)


def test_a_recipe_trains_on_its_own_kinds(folder, tmp_path):
    plants = of_kinds(Corpus.read(), ["planta"])
    assert {each.kind for each in (*plants.ideas, *plants.frames, *plants.texts)} == {"planta"}
    with pytest.raises(TrainingError, match="no kind 'chiste'; it has bebida"):
        build(folder, tmp_path, "lstm")


def test_a_base_is_fine_tuned_with_ones_own_texts_into_a_bundle(folder, base, home, tmp_path):
    with OwnCorpus(home).lock():
        own = OwnText(kind="bebida", tone="cómico", name="El Nabo", text=OWN_TEXT)
        OwnCorpus(home).add("bebida", [own])
    arguments = [*command(folder, tmp_path, "shapeless.toml"), f"--base={base}"]
    result, out = CliRunner().invoke(app, arguments, catch_exceptions=False), tmp_path / "bundle"

    assert any_text(out).model == json.loads(result.stdout)["id"]
    assert bundle.verify(out).recipe["base"] == str(base)
    assert load_copy_index(out).is_copied(OWN_TEXT)
    theirs, ours = load_tokenizer(base).get_vocab(), load_tokenizer(out)
    assert theirs.items() <= ours.get_vocab().items()
    assert ours.encode("".join(MARKERS)).tokens == list(MARKERS)
    # The last position is in no example, so it is still the base's.
    before, after = (load_file(at / bundle.WEIGHTS)["transformer.wpe.weight"] for at in (base, out))
    torch.testing.assert_close(after[-1], before[-1].half())
    assert not torch.allclose(after[0], before[0].half(), atol=0.01)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model_type": "llama"}, "not a GPT-2; its model_type is llama"),
        ({"activation_function": "relu"}, "cannot serve .* activation_function = relu"),
        ({"scale_attn_by_inverse_layer_idx": True}, "cannot serve .* scale_attn_by_inverse"),
        ({"n_layer": 2}, "weights lack transformer.h.1"),
        ("config.json", "no config.json"),
        ("tokenizer*", "tokenizer is missing"),
        ("model.safetensors", "a pickle is never loaded"),
    ],
)
def test_an_unfit_base_is_refused_with_the_reason(base, tmp_path, change, message):
    shutil.copytree(base, tmp_path, dirs_exist_ok=True)
    torch.save(load_file(base / bundle.WEIGHTS), tmp_path / "pytorch_model.bin")
    if isinstance(change, dict):
        config = json.loads((base / bundle.CONFIG).read_text())
        (tmp_path / bundle.CONFIG).write_text(json.dumps(config | change))
    else:
        for path in tmp_path.glob(change):
            path.unlink()
    with pytest.raises(TrainingError, match=message):
        load_pretrained(str(tmp_path))


def test_a_base_with_an_output_layer_of_its_own_is_refused(base, tmp_path):
    shutil.copytree(base, tmp_path, dirs_exist_ok=True)
    untied = load_file(base / bundle.WEIGHTS) | {"lm_head.weight": torch.ones(600, 32)}
    save_file(untied, tmp_path / bundle.WEIGHTS)
    with pytest.raises(TrainingError, match="not tied"):
        load_pretrained(str(tmp_path))


def test_a_missing_base_is_named_at_once(tmp_path):
    result = CliRunner().invoke(app, ["build", f"--base={tmp_path}/x", f"--out={tmp_path}/b"])
    assert "/x: it is no folder" in str(result.exception)


def test_a_bundle_is_never_overwritten(folder, built):
    before = load_file(built / bundle.WEIGHTS)
    with pytest.raises(TrainingError, match="never overwritten"):
        build(folder, folder)
    torch.testing.assert_close(load_file(built / bundle.WEIGHTS), before)


def test_the_critic_learns_the_feature_that_matters():
    features = torch.randn((400, 3), generator=torch.Generator().manual_seed(0)) * 50 + 20
    targets = (features[:, 1] < 0).float()
    head = critic_fitting.fit_logistic(features, targets, torch.ones(400), torch.ones(3))
    assert ((features @ head["weight"] + head["bias"] > 0) == targets).float().mean() > 0.97


def test_the_shipped_bundle_comes_from_the_default_recipe():
    manifest = bundle.read_manifest(bundle.DEFAULT_BUNDLE)
    assert manifest.recipe == read_recipe("default").model_dump(mode="json")


@pytest.mark.parametrize(
    ("name", "base"), [("default", None), ("baseline", None), ("fine-tune", "x")]
)
def test_a_recipe_is_serialised_as_it_is_written(name, base):
    written = tomllib.loads((RECIPES / f"{name}.toml").read_text())
    serialised = json.loads(read_recipe(name, base=base).model_dump_json())
    assert serialised.keys() == {*written, "seed", *(["base"] if base else [])}
    assert serialised["name"] == name


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        (None, "one of baseline, default"),
        ("name = ", "not TOML"),
        (SHAPELESS, "give it a shape, or .* --base"),
        (f'base = "x"{TINY}', "a base has its own shape"),
        (TINY + LSTM.splitlines()[3], "only one of"),
        (TINY.replace(SCHEDULE, ""), "give it a schedule"),
        (f'vectors = "x"{TINY}', "only an lstm"),
        (TWO_STAGE, "with --plain-text"),
        (f'plain_text = "x"{TINY}', "such as two-stage"),
        (TINY.replace("heads = 2", "heads = 3"), "shape: .*multiple of heads"),
        (TINY.replace("batch", "bacth"), "schedule: batch: Field required"),
    ],
)
def test_a_bad_recipe_names_its_fault(tmp_path, recipe, message):
    if recipe:
        (tmp_path / "r.toml").write_text(recipe)
    with pytest.raises(TrainingError, match=message):
        read_recipe(str(tmp_path / "r.toml"))
