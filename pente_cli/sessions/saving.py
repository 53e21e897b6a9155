"""The `save` command. It looks at the file each time, since another program may have changed it."""

import contextlib
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

import click

from pente_cli.destination import check_destination
from pente_cli.files import losses_in
from pente_cli.i18n import N_, _, quoted, sentence
from pente_cli.sessions.question import Question
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Session
from pente_core import PenteError, records
from pente_core.records import Record

SAVE = (N_("save"), "salvar")


class Saver:
    """Saves one record. `path` is where it goes if the player names no file."""

    def __init__(self, record: Record, path: Path, on_saved: Callable[[], object] = lambda: None) -> None:
        self._record, self._path, self._on_saved = record, path, on_saved
        # What was last written to each file. Only that is replaced with no question.
        self._digests: dict[Path, bytes | None] = {}

    def save(self, text: str, screen: Screen, notify: Callable[[str], object]) -> Session | str:
        """`text` names the file. Returns one line to say, or a question after which `notify` gets that line."""
        # Path.expanduser would raise on an unknown user.
        path = Path(os.path.expanduser(text.strip("\"'"))) if text else self._path  # noqa: PTH111
        try:
            check_destination(path)
        except click.ClickException as refusal:
            return f"{refusal.message}."
        name, seen = quoted(str(path)), _digest(path)
        if seen and seen == self._digests.get(path):
            return self._write(path)
        if (count := _games_in(path)) > 1:
            text = _("{name} holds {count} games, which would be lost. Give another name.")
            return text.format(name=name, count=count)

        def go_on() -> None:
            if _digest(path) == seen:
                notify(self._write(path))
            else:
                notify(_("{name} has just changed, so it was not replaced. Save again.").format(name=name))

        question = self._question(path)
        return Question(screen, question, go_on) if question else self._write(path)

    def _question(self, path: Path) -> str:
        """What would be lost by saving there. It is empty if nothing would."""
        sentences = []
        if lost := losses_in(self._record, str(path)):
            text = _("PGN cannot hold this game's {properties}. A name ending in .sgf keeps them.")
            sentences.append(text.format(properties=lost))
        if not os.path.lexists(path):
            return " ".join([*sentences, _("Save without them?")]) if lost else ""
        if path in self._digests:
            text = _("{name} has changed since you saved it. Replace it?")
        else:
            text = _("{name} exists. Replace it?")
        return " ".join([*sentences, text.format(name=quoted(str(path)))])

    def _write(self, path: Path) -> str:
        name = quoted(str(path))
        try:
            records.write(self._record, path)
        except PenteError as error:
            return sentence(error)
        except OSError as error:
            return _("{name} was not saved: {reason}.").format(name=name, reason=_(error.strerror or str(error)))
        self._path, self._digests[path] = path, _digest(path)
        self._on_saved()
        return _("Saved as {name}.").format(name=name)


def _digest(path: Path) -> bytes | None:
    """None if it is not an ordinary file that can be read."""
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    return None


def _games_in(path: Path) -> int:
    """The number of games in a file, or 0 if it cannot be read as games."""
    with contextlib.suppress(OSError, PenteError):
        if path.is_file():
            with records.GameFile(path) as games:
                return len(games)
    return 0
