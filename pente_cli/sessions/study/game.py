"""A game on the study board: the place in its tree, its files, and its analysis."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from pathlib import Path

from pente_cli.files import lossless_suffix
from pente_cli.sessions.saving import Autosave, Saver
from pente_cli.wording.rules import Sides
from pente_core import Board, Player, Point
from pente_core.records import Node
from pente_core.study import Analysis, analyze

_WAIT_SECONDS = 0.05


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
