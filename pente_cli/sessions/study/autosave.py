"""A spare copy of whatever is not saved yet."""

import contextlib
import datetime
import os
from collections.abc import Iterable
from pathlib import Path

from pente_cli.files import lossless_suffix
from pente_cli.home import home_folder
from pente_cli.i18n import _, ngettext
from pente_core import PenteError, records
from pente_core.records import Record


class Autosave:
    """It is written at each change, so that even a kill loses nothing. `path` is None if the last write failed."""

    def __init__(self, record: Record) -> None:
        self.record, self.has_changes = record, False
        self.path: Path | None = None
        name = f"unsaved-{datetime.datetime.now():%Y%m%d-%H%M%S}-{os.urandom(2).hex()}{lossless_suffix(record)}"
        self._spare = home_folder() / "studies" / name

    def write(self) -> None:
        self.has_changes, self.path = True, None
        with contextlib.suppress(OSError, PenteError):
            self._spare.parent.mkdir(parents=True, exist_ok=True)
            records.write(self.record, self._spare)
            self.path = self._spare

    def discard(self) -> None:
        self.has_changes, self.path = False, None
        with contextlib.suppress(OSError):
            self._spare.unlink()


def where_changes_are(autosaves: Iterable[Autosave]) -> list[str]:
    """The spare files' names, and the whole text of any game that has no such file."""
    changed = [each for each in autosaves if each.has_changes]
    paths = [str(each.path) for each in changed if each.path]
    heading = ngettext(
        "Your unsaved changes are kept in this file:", "Your unsaved changes are kept in these files:", len(paths)
    )
    lines = [heading, *paths] if paths else []
    for each in changed:
        if each.path is None:
            lines += [_("Your changes could not be kept in a file, so here they are:"), *str(each.record).splitlines()]
    return lines
