"""What the layers above ask of the operating system."""

import contextlib
import errno
import io
import os
import stat
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

MAX_HASH_MB = 65536

_REPLACE_TRIES = 40
_REPLACE_PAUSE_SECONDS = 0.05


def usable_cores() -> int:
    """The cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def whole_file(path: Path, draft: Path | None = None) -> Iterator[IO[bytes]]:
    """A file to write that takes the place of `path` only once all of it is on the disk.

    Until then it is `draft`, which must not exist, or has a random name.
    """
    if path.exists() and not path.is_file():
        # A device or a pipe must not be replaced by a file.
        with path.open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = draft or target.with_name(f".pente-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            # On Windows the mode is only "read-only", and such a draft could not be removed.
            if target.exists() and sys.platform != "win32":
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _replace(draft, target)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)
            del error.filename2
        raise
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Windows cannot replace a file that is open, so a reader or a virus scanner gets a moment to finish."""
    if sys.platform != "win32":
        draft.replace(target)
        return
    for _ in range(_REPLACE_TRIES):
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(_REPLACE_PAUSE_SECONDS)
    raise PermissionError(errno.EACCES, "The file is open in a program, or is read-only", str(draft))


def write_whole(path: Path, content: bytes) -> None:
    with whole_file(path) as file:
        file.write(content)


@contextlib.contextmanager
def whole_addition(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes are added to the end of `path`, all of them or none."""
    addition = io.BytesIO()
    yield addition
    with path.open("ab", buffering=0) as file:
        # Not `getbuffer`: Python 3.12 crashes when it collects an error that holds such a view.
        is_file, unwritten = path.is_file(), addition.getvalue()
        length = os.fstat(file.fileno()).st_size
        try:
            while unwritten:
                unwritten = unwritten[file.write(unwritten) :]
        except BaseException as error:
            if is_file:
                file.truncate(length)
            if isinstance(error, OSError):
                error.filename = str(path)
            raise
