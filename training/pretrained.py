"""A GPT-2 to fine-tune: a bundle's, or someone else's made ready for our prompts."""

from pathlib import Path
from typing import cast

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from transformers import AutoTokenizer, GPT2Config, GPT2LMHeadModel
from transformers.utils.logging import disable_progress_bar

from model.plan import END, MARKERS, START, Example, completion
from training.errors import TrainingError

_WEIGHTS = "model*.safetensors"
_WANTED_FILES = ["config.json", _WEIGHTS, "*token*.json", "vocab.json", "merges.txt"]
# What model/engine computes. All but the first activation are one approximation of it.
_SERVED_OPTIONS: dict[str, tuple[object, ...]] = {
    "activation_function": ("gelu", "gelu_new", "gelu_fast", "gelu_pytorch_tanh"),
    "scale_attn_weights": (True,),
    "scale_attn_by_inverse_layer_idx": (False,),
    "add_cross_attention": (False,),
    "tie_word_embeddings": (True,),
}
_SPELLING_TEST = completion(Example({}, "¿Qué vino añejo? ¡El de la cigüeña, «sí»!", "Žižka 7"))


def load_bundled(bundle: Path) -> GPT2LMHeadModel:
    disable_progress_bar()  # type: ignore[no-untyped-call]
    return GPT2LMHeadModel.from_pretrained(bundle, dtype=torch.float32, use_safetensors=True)


def load_pretrained(base: str) -> tuple[GPT2LMHeadModel, Tokenizer]:
    """`base` is a folder, a name on the Hub, or NAME@REVISION. No pickle or code of its is run."""
    try:
        folder = _fetch(base)
        config = _read_config(folder)
        model, tokenizer = _read_model(folder, config), _read_tokenizer(folder)
        _add_markers(model, tokenizer)
    # These libraries tell of a bad name or file with many types, and with bare Exception.
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise TrainingError(f"Cannot fine-tune {base}: {reason}") from error
    return model, tokenizer


def _fetch(base: str) -> Path:
    if (folder := Path(base).expanduser()).is_dir():
        return folder
    name, _, revision = base.partition("@")
    try:
        return Path(
            snapshot_download(name, revision=revision or None, allow_patterns=_WANTED_FILES)
        )
    except (OSError, ValueError) as error:
        raise ValueError(f"it is no folder, and the Hub did not give it: {error}") from error


def _read_config(folder: Path) -> GPT2Config:
    options, _ = GPT2Config.get_config_dict(folder)
    if not options:
        raise ValueError("it has no config.json")
    if (family := options.get("model_type", "gpt2")) != "gpt2":
        raise ValueError(f"it is not a GPT-2; its model_type is {family}")
    config: GPT2Config = GPT2Config.from_dict(options)
    for option, served in _SERVED_OPTIONS.items():
        if (value := getattr(config, option)) not in served:
            raise ValueError(f"Taberna cannot serve a GPT-2 with {option} = {value}")
    return config


def _read_model(folder: Path, config: GPT2Config) -> GPT2LMHeadModel:
    # Read here, so that nothing in the folder can point `transformers` to a pickle.
    weights = {
        name: tensor for path in folder.glob(_WEIGHTS) for name, tensor in load_file(path).items()
    }
    if not weights:
        raise ValueError(
            "it has no model.safetensors, and a pickle is never loaded."
            " If a pull request on the Hub adds that file, give NAME@refs/pr/NUMBER"
        )
    loaded = GPT2LMHeadModel.from_pretrained(
        None, config=config, state_dict=weights, dtype=torch.float32, output_loading_info=True
    )
    model, loading = cast(tuple[GPT2LMHeadModel, dict[str, set[str]]], loaded)
    if missing := loading["missing_keys"]:
        raise ValueError(f"its weights lack {min(missing)}")
    if model.lm_head.weight is not model.transformer.wte.weight:
        raise ValueError("Taberna cannot serve a GPT-2 whose output is not tied to its embeddings")
    return model


def _read_tokenizer(folder: Path) -> Tokenizer:
    loaded = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    tokenizer = Tokenizer.from_str(loaded.backend_tokenizer.to_str())
    # Our prompts carry their own markers, and the batches do their own padding.
    tokenizer.post_processor = None
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


@torch.no_grad()
def _add_markers(model: GPT2LMHeadModel, tokenizer: Tokenizer) -> None:
    spellings = {marker: tokenizer.encode(marker).ids for marker in MARKERS}
    tokenizer.add_special_tokens(list(MARKERS))
    spelt = tokenizer.decode(tokenizer.encode(_SPELLING_TEST).ids, skip_special_tokens=False)
    if spelt.split() != _SPELLING_TEST.split():
        raise ValueError("its tokenizer is missing, or cannot spell every Spanish text")
    model.resize_token_embeddings(max(tokenizer.get_vocab().values()) + 1, mean_resizing=False)
    # Each starts as the mean of its pieces: at a fine-tuning rate, a random one would stay so.
    embeddings = model.transformer.wte.weight
    for marker, pieces in spellings.items():
        embeddings[tokenizer.token_to_id(marker)] = embeddings[pieces].mean(0)
    model.config.bos_token_id = tokenizer.token_to_id(START)
    model.config.eos_token_id = tokenizer.token_to_id(END)
