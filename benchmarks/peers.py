"""Other engines, each loaded with the shipped weights and set to sample as ours does."""

import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from model.bundle import DEFAULT_BUNDLE, TOKENIZER, WEIGHTS, read_config
from model.orders import Decoding
from model.plan import END, START

LLAMA_BENCH = "llama-batched-bench"
TOP_K = Decoding().top_k
TEMPERATURE = 0.85

Timer = Callable[[list[list[int]], int], float]
"""Writes this many tokens after each prompt, and returns the seconds that it took."""


class Setup(NamedTuple):
    scratch: Path
    threads: int
    device: str = "cpu"


def timed(write: Callable[[list[list[int]], int], object]) -> Timer:
    def timer(prompts: list[list[int]], count: int) -> float:
        start = time.perf_counter()
        write(prompts, count)
        return time.perf_counter() - start

    return timer


def transformers(setup: Setup) -> Timer:
    import torch
    from transformers import GPT2LMHeadModel

    torch.set_num_threads(setup.threads)
    precision = torch.float32 if setup.device == "cpu" else torch.float16
    model = GPT2LMHeadModel.from_pretrained(DEFAULT_BUNDLE, dtype=precision).to(setup.device)
    return timed(
        lambda prompts, count: model.generate(
            torch.tensor(prompts, device=setup.device),
            max_new_tokens=count,
            eos_token_id=None,
            do_sample=True,
            top_k=TOP_K,
            temperature=TEMPERATURE,
        ).tolist()
    )


def ctranslate2(setup: Setup, replicated: bool = False) -> Timer:
    """By default its threads share each step. Replicas instead take a share of the batch each."""
    import ctranslate2
    from transformers import PreTrainedTokenizerFast

    tokenizer = PreTrainedTokenizerFast(
        tokenizer_file=str(DEFAULT_BUNDLE / TOKENIZER),
        bos_token=START,
        eos_token=END,
        unk_token=END,
    )

    class Converter(ctranslate2.converters.TransformersConverter):
        def load_tokenizer(self, *_: object, **__: object) -> PreTrainedTokenizerFast:
            return tokenizer

    folder = str(setup.scratch / "ctranslate2")
    Converter(str(DEFAULT_BUNDLE)).convert(folder, quantization="int8", force=True)
    replicas = setup.threads if replicated else 1
    generator = ctranslate2.Generator(
        folder, compute_type="int8", inter_threads=replicas, intra_threads=setup.threads // replicas
    )
    return timed(
        lambda prompts, count: generator.generate_batch(
            [tokenizer.convert_ids_to_tokens(prompt) for prompt in prompts],
            max_batch_size=len(prompts) // replicas,
            max_length=count,
            end_token=[],
            include_prompt_in_result=False,
            sampling_topk=TOP_K,
            sampling_temperature=TEMPERATURE,
        )
    )


def llama_cpp(setup: Setup) -> Timer:
    """Timed by its own batch benchmark, which is spared the sampling."""
    path = setup.scratch / "model.gguf"
    _write_gguf(path)

    def timer(prompts: list[list[int]], count: int) -> float:
        options = {
            "-m": path,
            "-t": setup.threads,
            "-c": 256 * len(prompts),
            "-npp": len(prompts[0]),
            "-ntg": count - 1,
            "-npl": len(prompts),
            "--output-format": "jsonl",
        }
        runs = []
        for flash_attention in ("on", "off"):
            arguments = [str(word) for option in options.items() for word in option]
            command = [LLAMA_BENCH, *arguments, "-fa", flash_attention]
            output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
            runs += [json.loads(line)["t"] for line in output.splitlines() if line.startswith("{")]
        return min(runs)

    return timer


def _write_gguf(path: Path) -> None:
    import gguf

    config = read_config(DEFAULT_BUNDLE)
    writer = gguf.GGUFWriter(path, "gpt2")
    writer.add_block_count(config["n_layer"])
    writer.add_context_length(config["n_positions"])
    writer.add_embedding_length(config["n_embd"])
    writer.add_feed_forward_length(4 * config["n_embd"])
    writer.add_head_count(config["n_head"])
    writer.add_layer_norm_eps(config["layer_norm_epsilon"])
    writer.add_tokenizer_model("no_vocab")
    writer.add_vocab_size(config["vocab_size"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.GPT2, config["n_layer"])
    eight_bits = gguf.GGMLQuantizationType.Q8_0
    for name, stored in load_file(DEFAULT_BUNDLE / WEIGHTS).items():
        theirs = names.get_name(name, try_suffixes=(".weight", ".bias"))
        tensor = np.ascontiguousarray(stored.T if ".h." in name else stored, np.float32)
        if tensor.ndim == 2 and "wpe" not in name:
            writer.add_tensor(theirs, gguf.quantize(tensor, eight_bits), raw_dtype=eight_bits)
        else:
            writer.add_tensor(theirs, tensor)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
