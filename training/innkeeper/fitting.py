"""Fits the listener by kernel ridge regression, and compares it with simpler methods."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic import JsonValue

from model.innkeeper.encoder import Encoder
from model.innkeeper.likeness import Wordings, blend, closeness, directions
from model.innkeeper.listener import LESSONS, VOTES, Lessons, read_speller
from model.innkeeper.packing import Array, Packed
from training.innkeeper.lines import Line

_PENALTY = 0.1
# He owns up to not following where his best guess would be right less often than this. It is low
# because a wrong guess may be a neighbouring intent, whose answer fits too.
_WORTH_A_GUESS = 0.2


def fit(lines: Sequence[Line], folder: Path) -> dict[str, JsonValue]:
    """Write the listener beside the encoder in `folder`, and return leave-one-out figures."""
    texts = tuple(line.text for line in lines)
    intents = tuple(dict.fromkeys(line.intent for line in lines))
    truth = np.array([intents.index(line.intent) for line in lines])
    targets = np.eye(len(intents), dtype=np.float32)[truth]
    mended = list(map(read_speller(folder, texts).mend, texts))
    vectors = Encoder(folder).encode(mended)
    arrays = {"centre": vectors.mean(0)}
    arrays["directions"] = directions(vectors, arrays["centre"])
    wording = np.stack(list(map(Wordings(mended).cosines, mended)))
    meaning = closeness(arrays["directions"] @ arrays["directions"].T)

    arrays["votes"], scores = ridge(blend(wording, meaning), targets)
    guesses = {
        "nearest line by wording": truth[(wording - np.eye(len(lines))).argmax(1)],
        "ridge on wording": ridge(wording, targets)[1].argmax(1),
        "ridge on meaning": ridge(meaning, targets)[1].argmax(1),
        "ridge on both": scores.argmax(1),
    }
    best, right = scores.max(1), scores.argmax(1) == truth
    doubt = find_doubt(best, right)
    Packed.of(arrays).save(folder / VOTES)
    lessons = Lessons(lines=texts, intents=intents, doubt=doubt)
    (folder / LESSONS).write_text(lessons.model_dump_json(), "utf-8")
    return {
        "lines": len(lines),
        "intents": len(intents),
        "right intent": {method: _share(guess == truth) for method, guess in guesses.items()},
        "doubt": doubt,
        "not followed": _share(best < doubt),
        "right intent when followed": _share(right[best >= doubt]),
    }


def ridge(likeness: Array, targets: Array) -> tuple[Array, Array]:
    """Each line's votes, and the scores that it would get had the fit been made without it."""
    penalised = likeness + _PENALTY * np.eye(len(likeness))
    inverse = np.linalg.inv(penalised).astype(np.float32)
    votes: Array = inverse @ targets
    left_out: Array = targets - votes / inverse.diagonal()[:, None]
    return votes, left_out


def find_doubt(scores: Array, right: NDArray[np.bool_]) -> float:
    """The score below which guesses are not worth making: isotonic regression's crossing point."""
    order = scores.argsort()
    gains = np.cumsum(_WORTH_A_GUESS - right[order])
    return round(float(scores[order[gains.argmax()]]), 3)


def _share(flags: NDArray[np.bool_]) -> float:
    return round(float(flags.mean()), 3)
