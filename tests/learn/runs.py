"""Shared by the tests that run self-play."""

import math
import sys
import time

from pente_core.engine.network.weights import FORMATS, Weights, pack_weights

# A shell starts a background job with Ctrl-C ignored, and children inherit that.
_PROGRAM = "import signal; signal.signal(2, signal.default_int_handler); from pente_cli.main import main; main()"
PENTE = [sys.executable, "-c", _PROGRAM]

QUICK = {"seed": 5, "size": 9, "nodes": 30}
QUICK_OPTIONS = [f"--{name}={value}" for name, value in QUICK.items()]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def blank_weights(path):
    arrays = tuple(bytes(form.bytes * math.prod(form.shape)) for form in FORMATS.values())
    path.write_bytes(pack_weights(Weights("pente", arrays)))
    return path


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
