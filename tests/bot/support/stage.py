"""The test's side of the scripted worker."""

import json
import sys
from contextlib import contextmanager
from pathlib import Path

from bot.serving import Kitchen, Limits
from model.bundle import DEFAULT_BUNDLE, MANIFEST, SCREEN, Manifest
from model.orders import Order


class Stage:
    """A folder that passes for a bundle, through which the worker is steered and watched."""

    def __init__(self, path):
        self.path = path
        self.command = [sys.executable, str(Path(__file__).with_name("scripted_worker.py")), path]
        (path / SCREEN).symlink_to(DEFAULT_BUNDLE / SCREEN)
        self.offer("bebida", "lugar")

    def kitchen(self, settings, limits=None):
        return Kitchen(self.path, self.command, limits or Limits())

    def offer(self, *kinds):
        manifest = Manifest(
            id="scripted", kinds=kinds, data_hash="", recipe={}, scores={}, files={}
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
