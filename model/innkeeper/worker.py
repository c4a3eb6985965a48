"""The child process that listens for the innkeeper: one `Said` in, one `Heard` out, a line each."""

import sys

from model.innkeeper.listener import Listener
from model.innkeeper.protocol import Said
from model.protocol import encode

if __name__ == "__main__":
    listener = Listener()
    for request in sys.stdin.buffer:
        sys.stdout.buffer.write(encode(listener.hear(Said.model_validate_json(request).line)))
        sys.stdout.buffer.flush()
