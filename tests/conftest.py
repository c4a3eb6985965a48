"""What holds for every test: no real settings, no real home, and no network beyond loopback."""

import os
import socket
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


def _stay_on_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and arguments[0].family != socket.AF_UNIX:
        host = arguments[1][0]
    else:
        return
    if host not in {"127.0.0.1", b"127.0.0.1", "::1", "localhost"}:
        pytest.fail(f"A test tried to reach {host}")


def pytest_configure():
    sys.addaudithook(_stay_on_loopback)
    # On a busy machine torch's threads spin waiting for each other, and run many times slower.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty TABERNA_HOME that does not exist yet, and no other setting."""
    for name in list(os.environ):
        if name.startswith(("TABERNA_", "DISCORD_", "TELEGRAM_")):
            monkeypatch.delenv(name)
    path = tmp_path_factory.mktemp("state") / "home"
    monkeypatch.setenv("TABERNA_HOME", str(path))
    return path
