"""Summarises in new words, with a Hugging Face encoder-decoder. Needs the `train` extra."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
import transformers

from model.recap.generation import Generation, ModelError
from model.recap.sentences import split_sentences
from model.words import WORD

# For a model that states no limit, such as T5 with its relative positions.
_USUAL_CONTEXT = 512
_LONGEST_CONTEXT = 2**17
_CONTEXT_SETTINGS = ("max_position_embeddings", "max_encoder_position_embeddings", "n_positions")
_USUAL_SUMMARY_TOKENS = 150
_BEAM_OPTIONS = ("early_stopping", "length_penalty")
_FINISHED = re.compile(r"[.!?…]\W*$")


class Abstractor:
    """Every method raises ModelError if the model cannot do the job."""

    def __init__(self, name: str, generation: Generation, device: str = "auto") -> None:
        if device == "auto":
            device = "cuda" if torch.cuda.is_available() else "cpu"
        self._name = name
        with self._blame("cannot be loaded from a folder or the hub"):
            config = transformers.AutoConfig.from_pretrained(name)
            if not config.is_encoder_decoder:
                raise ValueError("it is not an encoder-decoder")
            self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
            self._model: Any = transformers.AutoModelForSeq2SeqLM.from_pretrained(name)
            self._model.to(device)
        task = dict((getattr(config, "task_specific_params", None) or {}).get("summarization", {}))
        prefix = task.pop("prefix", "") if generation.prefix is None else generation.prefix
        self._prefix = f"{prefix.rstrip()} ".lstrip()
        self._options = self._choose_options(task, generation)
        context = self._context(config, generation.chunk_tokens)
        self.capacity: int = context - len(self._tokenizer(self._prefix).input_ids)
        if generation.seed is not None:
            torch.manual_seed(generation.seed)

    def measure(self, sentences: Sequence[str]) -> list[int]:
        self._check_spelling(sentences)
        # A sentence may take more tokens after a space than at the start, or fewer.
        first, later = self._encode(sentences), self._encode([f" {each}" for each in sentences])
        sizes = [max(1, *map(len, pair)) for pair in zip(first, later, strict=True)]
        if max(sizes) > self.capacity:
            raise ModelError(
                f"A sentence takes {max(sizes)} tokens, and a chunk has room for "
                f"{max(self.capacity, 0)} beside the prefix"
            )
        return sizes

    def summarize(self, sentences: Sequence[str], room: int) -> list[str]:
        """The length is left to the decoding options."""
        tokens = self._tokenizer(self._prefix + " ".join(sentences), return_tensors="pt").input_ids
        with self._blame("cannot write"):
            written = self._model.generate(tokens.to(self._model.device), **self._options)
        summary = split_sentences(self._tokenizer.decode(written[0], skip_special_tokens=True))
        ran_out = len(summary) > 1 and not _FINISHED.search(summary[-1])
        return summary[:-1] if ran_out else summary

    def _choose_options(self, task: dict[str, Any], generation: Generation) -> dict[str, Any]:
        """Those asked for, or else the model's own for summaries."""
        own = self._model.generation_config.to_diff_dict() | task
        most = generation.max_tokens or own.get("max_length") or _USUAL_SUMMARY_TOKENS
        least = generation.min_tokens
        least = min(own.get("min_length") or 0, most // 2) if least is None else least
        # Both count the token that the decoder starts from.
        lengths = {"min_length": least + 1, "max_length": max(least, most) + 1}
        task.pop("prefix", None)
        search = generation.search()
        if search.get("num_beams") == 1:  # transformers warns of options that only beams use
            task = {name: value for name, value in task.items() if name not in _BEAM_OPTIONS}
        return task | lengths | search

    def _context(self, config: Any, wanted: int | None) -> int:
        encoder = getattr(config, "encoder", config)
        stated = [getattr(encoder, setting, None) for setting in _CONTEXT_SETTINGS]
        stated.append(self._tokenizer.model_max_length)
        limits = [int(limit) for limit in stated if limit and 0 < limit <= _LONGEST_CONTEXT]
        if wanted and limits and wanted > min(limits):
            raise ModelError(f"{self._name} reads at most {min(limits)} tokens at once")
        return wanted or min(limits, default=_USUAL_CONTEXT)

    def _check_spelling(self, sentences: Sequence[str]) -> None:
        """A word that does not survive the tokenizer would come out garbled."""
        spelt = list(dict.fromkeys(WORD.findall(" ".join(sentences))))
        back = self._tokenizer.batch_decode(self._encode(spelt), skip_special_tokens=True)
        lost = {word: _letters(word) - _letters(got) for word, got in zip(spelt, back, strict=True)}
        if garbled := [word for word in spelt if lost[word]]:
            letters = sorted(set().union(*lost.values()))
            raise ModelError(
                f"The vocabulary of {self._name} cannot spell these notes: it loses "
                f"{' '.join(letters[:10])}, as in {', '.join(garbled[:3])}"
            )

    def _encode(self, texts: Sequence[str]) -> list[list[int]]:
        return list(self._tokenizer(list(texts), add_special_tokens=False).input_ids)

    @contextmanager
    def _blame(self, failure: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # the hub, the file formats and torch share no base class
            reason = str(error).strip().partition("\n")[0]
            raise ModelError(f"{self._name} {failure}: {reason}") from error


def _letters(text: str) -> set[str]:
    return set(filter(str.isalnum, unicodedata.normalize("NFKC", text).lower()))
