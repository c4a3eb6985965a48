"""Puts the yardstick to the graded lines: its figures, and a blind sheet beside the innkeeper."""

import json
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

from model.bundle import DEFAULT_BUNDLE
from model.innkeeper.listener import Listener
from model.innkeeper.wishes import read_wish
from model.loading import load_vocabulary
from model.writer import Writer
from training.evaluation.sheets import KEY, SHEET
from training.innkeeper.lines import GradedExchange
from training.innkeeper.yardstick import INVENTED, Yardstick


def measure(rival: Yardstick, graded: Sequence[GradedExchange]) -> dict[str, float | None]:
    began = time.process_time()
    answers = [rival.answer(exchange.text) for exchange in graded]
    seconds = time.process_time() - began
    return {
        "parameters": sum(weights.numel() for weights in rival.model.parameters()),
        "bits per character": rival.bits_per_character(graded),
        "milliseconds a line": round(1000 * seconds / len(graded), 1),
        "lines": len(graded),
        "answered with a written answer": sum(saying.intent != INVENTED for saying in answers),
        "answered from the intent that he chose": sum(
            saying.intent == his.intent for saying, his in zip(answers, graded, strict=True)
        ),
    }


def write_sheet(
    folder: Path, rival: Yardstick, graded: Sequence[GradedExchange], rng: Random
) -> None:
    """His answers are those on record. Either one serves a drink or a dish in the same way."""
    listener, writer = Listener(), Writer(DEFAULT_BUNDLE)
    vocabulary = load_vocabulary(DEFAULT_BUNDLE)
    rows = [("innkeeper", exchange.text, exchange.answer) for exchange in graded]
    for line in (exchange.text for exchange in graded):
        saying = rival.answer(line)
        said = [saying.text]
        if saying.serves:
            wish = read_wish(listener.hear(line), saying.serves, vocabulary)
            [delivery] = writer.write([wish.model_copy(update={"seed": rng.getrandbits(32)})])
            said += (f"{text.name}. {text.text}" for text in delivery.texts)
        rows.append(("lstm", line, " ".join(said)))
    rng.shuffle(rows)
    with (folder / SHEET).open("w", encoding="utf-8") as sheet, (folder / KEY).open("w") as key:
        for number, (system, line, answer) in enumerate(rows, 1):
            row = {"id": number, "line": line, "answer": answer}
            print(json.dumps(row, ensure_ascii=False), file=sheet)
            print(json.dumps({"id": number, "system": system}), file=key)
