"""The test's side of the scripted worker."""

import json
import shutil
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from bot.home import Home
from bot.serving import Limits, open_kitchen
from model.bundle import DEFAULT_BUNDLE, MANIFEST, SCREEN, VOCABULARY, Manifest, file_digest
from model.orders import Order


def scripted_command(bundle):
    return [sys.executable, str(Path(__file__).with_name("scripted_worker.py")), bundle]


class Stage:
    """A folder that passes for a bundle, through which the worker is steered and watched."""

    def __init__(self, path, model="scripted"):
        self.path = path
        self.model = model
        self.shelf_texts = 0  # no ready texts, so that every order reaches the worker
        self.command = scripted_command(path)
        path.mkdir(parents=True, exist_ok=True)
        for name in SCREEN, VOCABULARY:
            shutil.copyfile(DEFAULT_BUNDLE / name, path / name)
        self.offer("bebida", "lugar")

    def kitchen(self, settings, limits=None):
        limits = replace(limits or Limits(), shelf_texts=self.shelf_texts)
        pool = Home(settings.taberna_home).pool
        return open_kitchen(settings.registry, scripted_command, pool, limits)

    def offer(self, *kinds):
        files = {SCREEN: file_digest(self.path / SCREEN)}
        manifest = Manifest(
            id=self.model, kinds=kinds, data_hash="", recipe={}, scores={}, files=files
        )
        (self.path / MANIFEST).write_text(manifest.model_dump_json())

    @contextmanager
    def holding(self, what):
        """Keep the worker from finishing its "loading", or its "writing" of the theme `lento`."""
        gate = self.path / f"hold-{what}"
        gate.touch()
        try:
            yield
        finally:
            gate.unlink()

    @property
    def batches(self):
        return [list(map(Order.model_validate, batch)) for batch in self._log("batches")]

    @property
    def pids(self):
        return self._log("pids")

    def _log(self, name):
        log = self.path / name
        whole_lines = log.read_text().split("\n")[:-1] if log.exists() else []
        return list(map(json.loads, whole_lines))
