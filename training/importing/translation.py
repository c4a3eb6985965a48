"""English to Spanish, through DeepL or a local model. Each loads only when it is used."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

from pydantic import SecretStr

from model.locations import Locations
from model.words import sentences
from training import progress
from training.errors import TrainingError

DEFAULT_MODEL = "Helsinki-NLP/opus-mt-en-es"
# DeepL takes at most 50 texts and 128 KiB in a request.
DEEPL_BATCH = 50
LOCAL_BATCH = 16

Translator = Callable[[Sequence[str]], list[str]]


class _DeepLSettings(Locations):
    """Read as the other settings are, and named as DeepL's own command line names them."""

    deepl_auth_key: SecretStr | None = None
    deepl_server_url: str | None = None


def choose_translator(model: str | None) -> Translator:
    """The model if one is named, else DeepL if a key is set, else the default model."""
    settings = _DeepLSettings()
    if settings.deepl_auth_key and not model:
        key = settings.deepl_auth_key.get_secret_value().strip()
        return partial(_with_deepl, key, settings.deepl_server_url)
    return partial(_with_model, model or DEFAULT_MODEL)


def _with_deepl(key: str, server_url: str | None, texts: Sequence[str]) -> list[str]:
    import deepl

    progress.note(f"Translating {sum(map(len, texts)):,} characters with DeepL")
    client = deepl.DeepLClient(key, server_url=server_url, send_platform_info=False)
    translations = []
    try:
        with closing(client):
            for start in range(0, len(texts), DEEPL_BATCH):
                batch = texts[start : start + DEEPL_BATCH]
                found = client.translate_text(batch, source_lang="EN", target_lang="ES")
                translations += [r.text for r in (found if isinstance(found, list) else [found])]
    except deepl.DeepLException as error:
        raise TrainingError(f"DeepL: {str(error).splitlines()[0]}") from error
    return translations


def _with_model(name: str, texts: Sequence[str]) -> list[str]:
    from tqdm import tqdm
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForSeq2SeqLM.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise TrainingError(
            f"Cannot load the translation model {name}: {str(error).splitlines()[0]}"
            " Name another with --translation-model, or set DEEPL_AUTH_KEY"
        ) from error
    # T5 does many tasks and must be told which.
    task = "translate English to Spanish: " if model.config.model_type.endswith("t5") else ""
    # These models learnt from single sentences, and skip some when given several.
    sources = sorted({sentence for text in texts for sentence in sentences(text)}, key=len)
    spanish: dict[str, str] = {}
    for start in tqdm(range(0, len(sources), LOCAL_BATCH), f"Translating with {name}"):
        batch = sources[start : start + LOCAL_BATCH]
        inputs = tokenizer([task + source for source in batch], return_tensors="pt", padding=True)
        outputs = model.generate(**inputs, max_length=3 * inputs["input_ids"].shape[1])
        written = tokenizer.batch_decode(outputs, skip_special_tokens=True)
        spanish |= zip(batch, written, strict=True)
    return [" ".join(spanish[sentence] for sentence in sentences(text)) for text in texts]
