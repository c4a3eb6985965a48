"""With this folder on PYTHONPATH, the program gets the scripted worker for the one it starts."""

import os
import sys
from pathlib import Path

if "model.worker" in sys.orig_argv:
    script = Path(__file__).parents[1] / "scripted_worker.py"
    arguments = sys.orig_argv[sys.orig_argv.index("model.worker") + 1 :]
    os.execv(sys.executable, [sys.executable, script, *arguments])
