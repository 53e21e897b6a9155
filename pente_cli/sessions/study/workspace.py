"""What the study board's commands share."""

from collections.abc import Callable
from pathlib import Path

from pente_cli.files import assumptions
from pente_cli.sessions.saving import Saver
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Session
from pente_cli.sessions.study.autosave import Autosave
from pente_cli.sessions.study.cursor import Cursor
from pente_cli.wording.sides import Sides
from pente_cli.wording.text import Look
from pente_core import Board, Player
from pente_core.study import Analysis, Moment, analyze

Outcome = Session | str | None
"""What a command leads to: a session on top of the board, a line to say, or nothing."""


class OpenGame:
    """A game on the board. `path` is where a plain `save` goes, and `focus` is the side whose mistakes matter."""

    def __init__(self, sides: Sides, path: Path | None = None, focus: Player | None = None) -> None:
        self.record, self.sides, self.focus = sides.record, sides, focus
        self.cursor, self.autosave = Cursor(self.record), Autosave(self.record)
        self.saver = Saver(self.record, path or Path("study.pgn"), self.autosave.discard)
        self.analysis: Analysis | None = None
        # Pasted moves are there for their last position, and a whole game to be gone through.
        if self.record.result == "*":
            self.cursor.go(len(self.cursor.line))

    def changed(self) -> None:
        self.autosave.write()
        if self.analysis and self.analysis.record.board.moves != self.record.board.moves:
            self.analysis = None

    def analyse(self) -> Analysis:
        self.analysis = self.analysis or analyze(self.record, focus=self.focus)
        return self.analysis

    def moment_here(self) -> Moment | None:
        moments = self.analysis.moments if self.analysis and self.cursor.is_on_main_line else ()
        return next((moment for moment in moments if moment.review.number == self.cursor.number), None)


class Workspace:
    """`notice` is shown until the player's next line, and `work` is done before the player's next turn."""

    def __init__(self, game: OpenGame, look: Look, screen: Callable[[], Screen]) -> None:
        self.look, self.screen = look, screen
        self.autosaves: list[Autosave] = []
        self.work: Callable[[], Outcome] | None = None
        self.open(game)

    @property
    def cursor(self) -> Cursor:
        return self.game.cursor

    def board(self) -> Board:
        """The position in view."""
        return self.cursor.node.board()

    def open(self, game: OpenGame) -> None:
        self.game, self.notice = game, assumptions(game.record)
        if game.autosave not in self.autosaves:
            self.autosaves.append(game.autosave)

    def notify(self, notice: str) -> None:
        self.notice = notice
