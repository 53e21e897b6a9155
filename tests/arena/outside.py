"""Outside engines for tests, and a check that they are gone."""

import shlex
import sys
import time
from pathlib import Path

import psutil

PENTE = [sys.executable, "-c", "from pente_cli.main import main; main()"]


def faulty(fault, folder):
    script = Path(__file__).with_name("fake_engine.py")
    return "gtp:" + shlex.join([sys.executable, "-S", str(script), fault, str(folder)])


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def assert_all_gone(folder):
    pids = [path.stem for path in folder.glob("*.pid")]
    assert pids
    wait_until(lambda: not any(map(is_running, pids)))
