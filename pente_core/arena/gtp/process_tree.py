"""Starting a program so that it can be ended together with everything that it starts."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

if sys.platform == "win32":
    from pente_core.arena.gtp import windows_job


def start(command: Sequence[str]) -> subprocess.Popen[bytes]:
    """Run a command, with no shell, in a process group of its own and with pipes for all three streams."""
    pipe = subprocess.PIPE
    flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    process = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True, creationflags=flags
    )
    if sys.platform == "win32":
        windows_job.begin(process.pid)
    return process


def descendants(process: subprocess.Popen[bytes]) -> set[int]:
    """The ids of all processes below a running one, even outside its group. Only Linux tells."""
    found: set[int] = set()
    parents = [process.pid] if process.returncode is None else []
    while parents:
        with contextlib.suppress(OSError):
            for listing in Path(f"/proc/{parents.pop()}/task").glob("*/children"):
                children = set(map(int, listing.read_text().split())) - found
                found |= children
                parents += children
    return found


def kill(process: subprocess.Popen[bytes], strays: set[int]) -> None:
    """End a process from `start`, its descendants, and the `strays` that an earlier look found below it."""
    if sys.platform == "win32":
        windows_job.end(process.pid)
    else:
        # The negative id names the whole group.
        for target in (-process.pid, *(strays | descendants(process))):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(target, signal.SIGKILL)
    process.kill()
    process.wait()
