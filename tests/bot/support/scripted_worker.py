"""The real worker loop around a model that misbehaves on request. A theme is its cue."""

import itertools
import json
import os
import sys
import time
from pathlib import Path

from model.bundle import read_manifest, verify
from model.errors import DeviceError
from model.orders import Delivery, HeldBack, Text, Tone
from model.protocol import Ready
from model.worker import serve

BODIES = {
    "raro": "Ron_añejo *doble <3 & sal @everyone",
    "largo": "a" * 1025,
    "estrellas": "*" * 1500,
    "jarras": "🍺" * 5000,
    "escape": "Rojo \x1b[31m [bold]fuerte\x07",
}


class ScriptedWriter:
    def __init__(self, stage):
        self.stage = stage
        self.model = read_manifest(stage).id
        self.serial = itertools.count(1)

    def write(self, orders):
        with (self.stage / "batches").open("a") as log:
            print(json.dumps([order.model_dump(mode="json") for order in orders]), file=log)
        rows = sum(order.count * order.decoding.candidates for order in orders)
        if (memory := self.stage / "memory").exists() and rows > int(memory.read_text()):
            raise MemoryError("CUDA out of memory")
        return list(map(self.deliver, orders))

    def deliver(self, order):
        texts = self.fill(order)
        if order.themes != ("dudoso",):
            return Delivery(texts=texts)
        doubted = HeldBack(text=self.text(order, "Texto dudoso"), matched=order.themes)
        return Delivery(texts=texts, held_back=[doubted])

    def fill(self, order):
        cue = order.themes[0] if order.themes else ""
        match cue:
            case "lento":
                wait_while(self.stage / "hold-writing")
            case "cuelga":
                time.sleep(3600)
            case "muere":
                os._exit(1)
            case "rechaza":
                raise ValueError("refused by the script")
            case "ruido":
                print("a library's chatter", flush=True)
        barren = (self.stage / "barren").exists()
        count = 0 if barren else {"nada": 0, "poco": 2}.get(cue, order.count)
        return [self.text(order, BODIES.get(cue)) for _ in range(count)]

    def text(self, order, body):
        taken = order.avoid.names | order.avoid.ideas | order.avoid.bases
        number = next(
            n for n in self.serial if taken.isdisjoint({f"Brebaje {n}", f"idea {n}", f"base {n}"})
        )
        return Text(
            kind=order.kind,
            name=f"{body or 'Brebaje'} {number}",
            text=body or f"Texto {number} sobre {' '.join(order.themes) or 'nada en concreto'}.",
            tone=order.tone or Tone.RUSTIC,
            model=self.model,
            plan={"idea": number},
            decoding=order.decoding,
            idea=f"idea {number}",
            base=f"base {number}",
        )


def wait_while(path):
    while path.exists():
        time.sleep(0.01)


def load():
    stage = Path(sys.argv[1])
    with (stage / "pids").open("a") as log:
        print(os.getpid(), file=log)
    wait_while(stage / "hold-loading")
    if (stage / "no-device").exists():
        raise DeviceError("No device 'abacus' here")
    return Ready(model=verify(stage).id, device="cpu"), ScriptedWriter(stage).write


if __name__ == "__main__":
    serve(load)
