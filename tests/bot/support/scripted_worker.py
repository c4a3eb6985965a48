"""The real worker loop around a model that misbehaves on request. A theme is its cue."""

import itertools
import json
import os
import sys
import time
from pathlib import Path

from model.errors import DeviceError
from model.orders import Delivery, Text, Tone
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
        self.serial = itertools.count(1)

    def write(self, orders):
        with (self.stage / "batches").open("a") as log:
            print(json.dumps([order.model_dump(mode="json") for order in orders]), file=log)
        return [Delivery(texts=self.fill(order)) for order in orders]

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
        count = {"nada": 0, "poco": 2}.get(cue, order.count)
        return [self.text(order, BODIES.get(cue)) for _ in range(count)]

    def text(self, order, body):
        number = next(self.serial)
        return Text(
            kind=order.kind,
            name=body or f"Brebaje {number}",
            text=body or f"Texto {number} sobre {' '.join(order.themes) or 'nada en concreto'}.",
            tone=order.tone or Tone.RUSTIC,
            model="scripted",
            plan={"idea": number},
            decoding=order.decoding,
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
    return Ready(model="scripted", device="cpu"), ScriptedWriter(stage).write


if __name__ == "__main__":
    serve(load)
