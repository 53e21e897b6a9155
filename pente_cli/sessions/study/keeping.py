"""Saving a study, and keeping a spare copy of whatever is not saved yet."""

import contextlib
import datetime
import io
import os
from pathlib import Path

from pente_cli.home import home_folder
from pente_cli.i18n import _
from pente_core import PenteError, records
from pente_core.records import Record


class Keeper:
    """The spare copy is written at each change, so that even a kill loses nothing."""

    def __init__(self, record: Record, path: Path | None) -> None:
        self._record, self.path = record, path
        self._written: set[Path] = set()
        self._is_changed = self._has_spare = False
        name = f"unsaved-{datetime.datetime.now():%Y%m%d-%H%M%S}-{os.urandom(2).hex()}.pgn"
        self._spare = home_folder() / "studies" / name

    def changed(self) -> None:
        self._is_changed, self._has_spare = True, False
        with contextlib.suppress(OSError, PenteError):
            self._spare.parent.mkdir(parents=True, exist_ok=True)
            records.write(self._record, self._spare)
            self._has_spare = True

    def would_replace(self, path: Path) -> bool:
        """Whether the file holds something that this study did not write."""
        return os.path.lexists(path) and path not in self._written

    def save(self, path: Path) -> None:
        records.write(self._record, path)
        self._written.add(path)
        self.path, self._is_changed = path, False
        with contextlib.suppress(OSError):
            self._spare.unlink()

    def farewell(self) -> list[str]:
        if not self._is_changed:
            return []
        if self._has_spare:
            return [_("Your unsaved changes are kept in this file:"), str(self._spare)]
        text = io.StringIO()
        records.write(self._record, text)
        return [_("Your changes could not be kept in a file, so here they are:"), *text.getvalue().splitlines()]


def games_in(path: Path) -> int:
    """The number of games in a file, or 0 if it cannot be read as games."""
    with contextlib.suppress(OSError, PenteError):
        if path.is_file():
            with records.GameFile(path) as games:
                return len(games)
    return 0
