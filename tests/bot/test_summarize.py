"""`taberna summarize`. The abstractive model is a tiny T5 with random weights."""

import string
import sys

import pytest
import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import GPT2Config, PreTrainedTokenizerFast, T5Config, T5ForConditionalGeneration
from typer.testing import CliRunner

from bot.cli import app
from bot.errors import FatalError
from model.recap.extractive import Extractor
from model.recap.pipeline import recap
from training.recaps import read_samples

SPANISH = read_samples("tuning")[0].notes
ENGLISH = " ".join(f"Then Mirabel opened door {number} of the tower." for number in range(12))
CONTEXT = 200


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """It reads a character at a time, knows only ASCII, and can write only lower-case letters."""
    folder = tmp_path_factory.mktemp("t5")
    pieces = ["<pad>", "</s>", "<unk>", *string.ascii_letters, *string.digits, *".:▁"]
    backend = Tokenizer(models.BPE({p: at for at, p in enumerate(pieces)}, [], unk_token="<unk>"))
    backend.pre_tokenizer, backend.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    backend.post_processor = processors.TemplateProcessing("$A </s>", None, [("</s>", 1)])
    special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=backend, model_max_length=CONTEXT, **special
    )
    tokenizer.save_pretrained(folder)
    shape = {"d_model": 8, "d_kv": 4, "d_ff": 8, "num_layers": 1, "num_heads": 2}
    config = T5Config(vocab_size=len(pieces), decoder_start_token_id=0, **shape)
    task = {"prefix": "summarize: ", "num_beams": 2, "min_length": 30, "max_length": 10}
    config.task_specific_params = {"summarization": task}
    torch.manual_seed(0)
    model = T5ForConditionalGeneration(config)
    model.generation_config.suppress_tokens = [0, 2, *range(29, len(pieces))]
    model.save_pretrained(folder)
    return str(folder), tokenizer


@pytest.fixture
def calls(monkeypatch):
    """The tokens and the options of each call to the model."""
    made, generate = [], T5ForConditionalGeneration.generate

    def spy(model, tokens, **options):
        made.append((tokens[0].tolist(), options))
        return generate(model, tokens, **options)

    monkeypatch.setattr(T5ForConditionalGeneration, "generate", spy)
    return made


def summarize(*arguments, notes=ENGLISH, file="-"):
    command = ["summarize", str(file), *arguments]
    return CliRunner().invoke(app, command, input=notes, catch_exceptions=False).stdout


def test_a_file_is_summarised_to_the_length_asked_for(tmp_path):
    (file := tmp_path / "notas.txt").write_text(SPANISH, encoding="utf-8-sig", newline="\r\n")
    assert summarize(file=file) == recap(SPANISH, Extractor()) + "\n"
    assert 100 < len(summarize("--length", "300", file=file).strip()) <= 300


def test_each_chunk_has_the_prefix_and_whole_sentences_and_fits_the_model(tiny, calls):
    folder, tokenizer = tiny
    lines = summarize("--model", folder).splitlines()
    read = [tokenizer.decode(tokens, skip_special_tokens=True) for tokens, _ in calls]
    assert len(calls) == 3
    assert lines[0].istitle()
    assert all(text.startswith("summarize: Then") for text in read)
    assert " ".join(text.removeprefix("summarize: ") for text in read) == ENGLISH
    assert max(len(tokens) for tokens, _ in calls) <= CONTEXT
    assert calls[0][1]["num_beams"] == 2


def test_a_longer_prefix_leaves_less_room_and_the_summaries_are_summarised(tiny, calls):
    lengths = ["--min-tokens", "12", "--max-tokens", "12", "--length", "100"]
    text = summarize(
        "--model", tiny[0], "--prefix", "x" * 140, "--temperature", "5", "--seed", "0", *lengths
    )
    assert len(calls) > 12
    assert max(len(tokens) for tokens, _ in calls) <= CONTEXT
    assert 0 < len(text.strip()) <= 100


def test_the_decoding_options_reach_the_model_and_a_seed_repeats(tiny, calls):
    options = "--temperature 5 --top-k 20 --top-p 0.9 --min-p 0.01 --no-repeat-ngram 2 "
    options += "--repetition-penalty 1.5 --min-tokens 4 --max-tokens 6 --seed"
    first, again, other = (summarize("--model", tiny[0], *options.split(), seed) for seed in "112")
    assert first == again != other
    assert calls[0][1] == {
        "do_sample": True,
        "num_beams": 1,
        "temperature": 5,
        "top_k": 20,
        "top_p": 0.9,
        "min_p": 0.01,
        "no_repeat_ngram_size": 2,
        "repetition_penalty": 1.5,
        "min_length": 5,
        "max_length": 7,
    }


@pytest.mark.parametrize(
    ("arguments", "notes", "reason"),
    [
        (
            [],
            "El Sr. Ordóñez llegó.",
            "cannot spell these notes: it loses ñ ó, as in Ordóñez, llegó",
        ),
        (["--chunk-tokens", "30"], ENGLISH, "A sentence takes 42 tokens"),
        (["--chunk-tokens", "999"], ENGLISH, "reads at most 200 tokens"),
        (["--top-p", "2"], ENGLISH, "--top-p: "),
        (["--device", "abacus"], ENGLISH, "cannot be loaded .*abacus"),
    ],
    ids=["spelling", "small chunks", "large chunks", "option", "device"],
)
def test_a_model_that_cannot_do_the_job_is_refused_with_the_reason(tiny, arguments, notes, reason):
    with pytest.raises(FatalError, match=reason):
        summarize("--model", tiny[0], *arguments, notes=notes)


def test_a_decoder_alone_is_refused(tmp_path):
    GPT2Config().save_pretrained(tmp_path)
    with pytest.raises(FatalError, match="not an encoder-decoder"):
        summarize("--model", str(tmp_path))


def test_a_missing_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.delitem(sys.modules, "model.recap.abstractive", raising=False)
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(FatalError, match="needs transformers; install the train extra"):
        summarize("--model", str(tmp_path))


def test_bad_input_is_one_clear_line(tmp_path):
    with pytest.raises(FatalError, match="--beams needs --model"):
        summarize("--beams", "2")
    with pytest.raises(FatalError, match="Cannot read"):
        summarize(file=tmp_path / "missing.txt")
    with pytest.raises(FatalError, match="not plain UTF-8"):
        summarize(notes="Ordóñez".encode("cp1252"))
