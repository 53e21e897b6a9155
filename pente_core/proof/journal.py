"""A file of finished jobs, a line of JSON for each, from which a killed run goes on."""

import hashlib
import json
import os
from collections.abc import Callable

from pente_core.errors import PenteError, checked_path
from pente_core.support.system import whole_addition

_HEADING = b"pente-journal/1\n"


class Journal:
    """`subject` says what the work is, and names the file in `folder`. With no folder, nothing is kept."""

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
