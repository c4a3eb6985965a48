"""Cuts a multilingual sentence encoder down to its first layers and its Spanish."""

import json
from collections.abc import Iterable
from pathlib import Path

from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from simplemma import is_known
from tokenizers import Tokenizer

from model.innkeeper.encoder import LAYERS, TOKENIZER, WEIGHTS
from model.innkeeper.listener import DICTIONARY
from model.innkeeper.packing import Packed
from model.words import words
from training.corpus import Corpus

SOURCE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_WORD_START = "▁"
_TABLE = "embeddings.word_embeddings.weight"
_SPECIAL_PIECES = 4
_ALPHABET = {*"abcdefghijklmnñopqrstuvwxyzáéíóúü0123456789'-", _WORD_START}


def cut_encoder(corpus: Corpus, lines: Iterable[str], out: Path) -> None:
    """Write the encoder, its tokenizer, and a dictionary of the words that it has pieces for."""
    tokenizer = Tokenizer.from_file(hf_hub_download(SOURCE, "tokenizer.json"))
    layout = json.loads(tokenizer.to_str())
    pieces = layout["model"]["vocab"]
    whole = (piece[1:] for piece, _ in pieces if piece.startswith(_WORD_START))
    dictionary = dict.fromkeys(word for word in whole if _is_spanish(word))
    texts = [*lines, *(text for source in corpus.written() for text in source)]
    texts += (form for noun in corpus.nouns for form in (noun.singular, noun.plural))
    dictionary |= dict.fromkeys(sorted(set(words(" ".join(texts)))))
    (out / DICTIONARY).write_text("\n".join(dictionary) + "\n", "utf-8")

    tokenizer.no_truncation()
    needed = {*range(_SPECIAL_PIECES), *(at for at, (p, _) in enumerate(pieces) if p in _ALPHABET)}
    kept = sorted(needed.union(tokenizer.encode(" ".join(dictionary)).ids))
    layout["model"]["vocab"] = [pieces[at] for at in kept]
    # The speller leaves nothing to normalise, and no way to type a special token.
    layout |= {"normalizer": None, "added_tokens": [], "padding": None}
    (out / TOKENIZER).write_text(json.dumps(layout, ensure_ascii=False), "utf-8")

    weights = load_file(hf_hub_download(SOURCE, "model.safetensors"))
    weights[_TABLE] = weights[_TABLE][kept]
    parts = ("embeddings.", *(f"encoder.layer.{number}." for number in range(LAYERS)))
    wanted = (name for name in weights if name.startswith(parts) and not name.endswith("_ids"))
    Packed.of({name: weights[name] for name in wanted}).save(out / WEIGHTS)


def _is_spanish(word: str) -> bool:
    return len(word) > 3 and word.islower() and is_known(word, "es")
