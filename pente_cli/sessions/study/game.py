"""A game on the study board: the place in its tree, its files, and its analysis."""

import contextlib
import datetime
import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from pathlib import Path
from typing import cast

import click

from pente_cli.destination import check_destination, content_of
from pente_cli.files import losses_in, lossless_suffix
from pente_cli.home import home_folder
from pente_cli.i18n import N_, _, quoted, sentence
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Question, Session
from pente_cli.wording.rules import Sides
from pente_core import Board, PenteError, Player, Point, records
from pente_core.records import Node, Record
from pente_core.study import Analysis, analyze

_WAIT_SECONDS = 0.05
SAVE = (N_("save"), "salvar")


class Background:
    """Work that starts at once on a thread of its own, while the screen stays in use."""

    def __init__(self, work: Callable[[threading.Event], object]) -> None:
        self._cancel, executor = threading.Event(), ThreadPoolExecutor(1, thread_name_prefix="pente-review")
        self.future = executor.submit(work, self._cancel)
        executor.shutdown(wait=False)

    def wait(self, cancel: threading.Event) -> None:
        while wait([self.future], _WAIT_SECONDS).not_done:
            if cancel.is_set():
                raise CancelledError
        self.future.result()

    def stop(self) -> None:
        self._cancel.set()
        wait([self.future])


class OpenGame:
    """`path` is where a plain `save` goes, `focus` is the side whose mistakes matter, and `number` its place in a file.

    The position in view is `line[ply]`. Stepping back leaves `line` as it is, so stepping on goes the same way.
    """

    def __init__(
        self, sides: Sides, *, path: Path | None = None, focus: Player | None = None, number: int | None = None
    ) -> None:
        self.record, self.sides, self.focus, self.number = sides.record, sides, sides.person or focus, number
        self.autosave = Autosave()
        name = (f"study-{number}" if number else "study") + lossless_suffix(self.record)
        self.saver = Saver(self.record, path or Path(name), self.autosave.discard)
        self.line = _line_from(self.record.root)
        # Pasted moves are there for their last position, and a whole game to be gone through.
        self.ply = len(self.line) - 1 if self.record.result == "*" else 0
        self._analysis: Analysis | None = None
        self._background: Background | None = None
        self._analysed_moves: tuple[Point, ...] = ()

    @property
    def node(self) -> Node:
        return self.line[self.ply]

    @property
    def is_on_main_line(self) -> bool:
        return self.ply == 0 or self.node in self.record.root.mainline()

    @property
    def analysis(self) -> Analysis | None:
        """That of the main line as it is now, once it is ready."""
        return self._analysis if self._analysed_moves == self.record.board.moves else None

    def board(self) -> Board:
        return self.node.board()

    def tried_moves(self) -> list[Point]:
        """The moves that the tree has from here."""
        return [child.move for child in self.node.children if child.move]

    def go(self, ply: int) -> None:
        self.ply = min(max(ply, 0), len(self.line) - 1)

    def go_to(self, node: Node) -> None:
        self.line, self.ply = _line_from(node), 0
        while parent := self.line[0].parent:
            self.line.insert(0, parent)
            self.ply += 1

    def go_on_main_line(self, ply: int | None = None) -> None:
        """Go to this move of it, or else to where the line in view left it."""
        while not self.is_on_main_line:
            self.ply -= 1
        self.line = _line_from(self.record.root)
        self.go(self.ply if ply is None else ply)

    def switch(self, step: int) -> None:
        """Go to the next or the previous of the moves that were tried in place of the last one."""
        if parent := self.node.parent:
            others = parent.children
            self.go_to(others[(others.index(self.node) + step) % len(others)])

    def analyse(self, cancel: threading.Event) -> Analysis:
        """Wait for the analysis of the main line."""
        self.analyse_meanwhile()
        if self._background:
            self._background.wait(cancel)
        assert self._analysis
        return self._analysis

    def analyse_meanwhile(self) -> None:
        if self._analysed_moves != self.record.board.moves:
            self.rest()
            self._analysis, self._analysed_moves = None, self.record.board.moves
        if not (self._analysis or self._background):
            copy = self.record.as_rated()

            def work(cancel: threading.Event) -> None:
                self._analysis = analyze(copy, focus=self.focus, cancel=cancel)

            self._background = Background(work)

    def rest(self) -> None:
        if self._background:
            self._background.stop()
        self._background = None


def _line_from(node: Node) -> list[Node]:
    """The node, and then the first move from each position."""
    nodes = [node]
    while children := nodes[-1].children:
        nodes.append(children[0])
    return nodes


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
            return " ".join([text.format(properties=lost), question or _("Save without them?")])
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
