"""What the layers above ask of the operating system."""

import contextlib
import io
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import IO

MAX_HASH_MB = 65536


def usable_cores() -> int:
    """The cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """A file to write that takes the place of `path` only once all of it is on the disk."""
    if path.exists() and not path.is_file():
        # A device or a pipe must not be replaced by a file.
        with path.open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".pente-{os.urandom(6).hex()}.tmp")
    try:
        with partial.open("xb") as stream:
            if target.exists():
                partial.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = str(path)
        raise
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with whole_file(path) as file:
        file.write(content)


@contextlib.contextmanager
def whole_addition(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes are added to the end of `path`, all of them or none."""
    addition = io.BytesIO()
    yield addition
    with path.open("ab", buffering=0) as file:
        is_file, unwritten = path.is_file(), addition.getbuffer()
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
