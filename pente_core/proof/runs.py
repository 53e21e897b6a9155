"""What finding and checking share: their threads and memory, their progress, and a journal to resume from."""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import dataclass

from pente_core.errors import PenteError, checked_path, whole_number
from pente_core.support.pool import worker_count
from pente_core.support.system import MAX_HASH_MB, whole_addition

DEFAULT_MEMORY_MB = 1024

# The least memory with which a thread is worth having.
_THREAD_MB = 32
_HEADING = b"pente-journal/1\n"


@dataclass(frozen=True)
class Progress:
    """For `prove`, the positions won and those known to remain. For `check`, the parts checked and those to go."""

    done: int
    left: int


def memory_and_threads(memory_mb: int, workers: int | None) -> tuple[int, int]:
    """A caller's wishes, checked. There are no more threads than the memory has room for."""
    memory_mb = whole_number("memory_mb", memory_mb, _THREAD_MB, MAX_HASH_MB)
    return memory_mb, min(worker_count(workers), memory_mb // _THREAD_MB)


class Journal:
    """A file of finished jobs, with a line of JSON for each.

    `subject` says what the work is, and names the file in `folder`. With no folder, nothing is kept.
    """

    def __init__(self, folder: str | os.PathLike[str] | None, subject: str) -> None:
        name = f"{hashlib.sha256(subject.encode()).hexdigest()[:24]}.journal"
        self._path = None if folder is None else checked_path(folder) / name

    def replay(self, take: Callable[..., object]) -> None:
        """Give each entry to `take`, and make the file ready for more."""
        if self._path is None:
            return
        self._path.parent.mkdir(parents=True, exist_ok=True)
        text = self._path.read_bytes() if self._path.exists() else b""
        # A kill can leave half of the last line.
        whole, number = text[: text.rfind(b"\n") + 1], 1
        try:
            if whole and not whole.startswith(_HEADING):
                raise ValueError("another version")
            for line in whole.splitlines()[1:]:
                number += 1
                take(*json.loads(line))
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
            raise PenteError(
                "{path} is damaged at line {line}: delete it to start again", path=self._path, line=number
            ) from None
        with self._path.open("ab") as file:
            file.truncate(len(whole))
            file.write(b"" if whole else _HEADING)

    def add(self, *entry: object) -> None:
        if self._path is not None:
            with whole_addition(self._path) as file:
                file.write(json.dumps(entry, separators=(",", ":")).encode() + b"\n")

    def delete(self) -> None:
        if self._path is not None:
            self._path.unlink(missing_ok=True)
