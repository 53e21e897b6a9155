"""The `save` command, and the spare copy that is kept until it is used."""

import contextlib
import datetime
import os
from collections.abc import Callable
from pathlib import Path
from typing import cast

import click

from pente_cli.destination import check_destination, content_of
from pente_cli.files import losses_in, lossless_suffix
from pente_cli.home import home_folder
from pente_cli.i18n import N_, _, quoted, sentence
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Question, Session
from pente_core import PenteError, records
from pente_core.records import Record

SAVE = (N_("save"), "salvar")


class Saver:
    """Saves one record, and asks before anything is lost. `path` is where it goes if the player names no file."""

    def __init__(self, record: Record, path: Path, on_saved: Callable[[], object] = lambda: None) -> None:
        self._record, self._path, self._on_saved = record, path, on_saved
        self._written: dict[Path, bytes] = {}

    def save(self, text: str, screen: Screen) -> Session | str:
        """`text` names the file. It is read each time, since another program may have changed it."""
        # Path.expanduser would raise on an unknown user.
        path = Path(os.path.expanduser(text.strip("\"'"))) if text else self._path  # noqa: PTH111
        name = quoted(str(path))

        def attempt(agreed: bytes | None = None) -> Session | str:
            """`agreed` is the content that the player has agreed to lose."""
            try:
                check_destination(path)
                content = content_of(path)
                if content not in (agreed, self._written.get(path)):
                    if agreed is not None:
                        return _("{name} has just changed, so it was not replaced. Save again.").format(name=name)
                    if question := self._question(path, name):
                        return Question(screen, question, lambda: cast(str, attempt(content)))
                records.write(self._record, path)
                self._path, self._written[path] = path, content_of(path)
            except PenteError as error:
                return sentence(error)
            except (OSError, click.ClickException) as error:
                reason = _(error.strerror or str(error)) if isinstance(error, OSError) else error.message
                return _("Not saved: {reason}.").format(reason=reason)
            self._on_saved()
            return _("Saved as {name}.").format(name=name)

        return attempt()

    def _question(self, path: Path, name: str) -> str:
        """What would be lost by saving there. It is empty if nothing would, and raises if other games would."""
        lost, question = losses_in(self._record, str(path)), ""
        if path.is_file():
            with records.GameFile(path) as games:
                if len(games) > 1:
                    text = _("{name} holds {count} games, which would be lost: give another name")
                    raise click.ClickException(text.format(name=name, count=len(games)))
            is_changed = path in self._written
            text = (
                _("{name} has changed since you saved it. Replace it?")
                if is_changed
                else _("{name} exists. Replace it?")
            )
            question = text.format(name=name)
        if lost:
            text = _("PGN cannot hold this game's {properties}. A name ending in .sgf keeps them.")
            return f"{text.format(properties=lost)} {question or _('Save without them?')}"
        return question


class Autosave:
    """A spare copy of unsaved work. It is written at each change, so that even a kill loses nothing."""

    def __init__(self) -> None:
        self._unsaved: Record | None = None
        self._path: Path | None = None
        self._identity: tuple[int, int] | None = None

    def write(self, record: Record) -> None:
        name = f"unsaved-{datetime.datetime.now():%Y%m%d-%H%M%S}-{os.urandom(2).hex()}{lossless_suffix(record)}"
        path = self._own_file() or home_folder() / "studies" / name
        self._unsaved, self._path = record, None
        with contextlib.suppress(OSError, PenteError):
            path.parent.mkdir(parents=True, exist_ok=True)
            records.write(record, path)
            self._path, self._identity = path, _identity(path)

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            if path := self._own_file():
                path.unlink()
        self._unsaved = self._path = None

    def whereabouts(self) -> list[str]:
        """The name of the spare file, or the game's whole text if there is no such file."""
        if self._unsaved is None:
            return []
        if self._path:
            return [_("Your unsaved changes are kept in this file:"), str(self._path)]
        return [_("Your changes could not be kept in a file, so here they are:"), *str(self._unsaved).splitlines()]

    def _own_file(self) -> Path | None:
        """Once the player has saved onto the spare file, it is theirs, and is neither replaced nor deleted."""
        with contextlib.suppress(OSError):
            if self._path and _identity(self._path) == self._identity:
                return self._path
        return None


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns
