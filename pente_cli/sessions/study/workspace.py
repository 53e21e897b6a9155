"""What the study board's commands share."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pente_cli.files import assumptions, lossless_suffix
from pente_cli.sessions.saving import Saver
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Session
from pente_cli.sessions.study.autosave import Autosave
from pente_cli.sessions.study.background_review import BackgroundReview
from pente_cli.sessions.study.cursor import Cursor
from pente_cli.wording.sides import Sides
from pente_cli.wording.text import Look
from pente_core import Board, Player, SearchResult
from pente_core.study import Analysis, Choice, Moment, reconcile

Outcome = Session | str | None
"""What a command leads to: a session on top of the board, a line to say, or nothing."""


class Advice(NamedTuple):
    lines: Sequence[Choice | SearchResult]
    depth: int
    moment: Moment | None


class OpenGame:
    """A game on the board.

    `path` is where a plain `save` goes, `focus` is the side whose mistakes matter, and `number` is its place in a file.
    """

    def __init__(
        self, sides: Sides, path: Path | None = None, focus: Player | None = None, number: int | None = None
    ) -> None:
        self.record, self.sides, self.focus, self.number = sides.record, sides, focus, number
        self.cursor, self.autosave = Cursor(self.record), Autosave(self.record)
        stem = f"study-{number}" if number else "study"
        self.saver = Saver(self.record, path or Path(stem + lossless_suffix(self.record)), self.autosave.discard)
        self.is_edited = False
        self.analysis: Analysis | None = None
        self._review: BackgroundReview | None = None
        self._moves = self.record.board.moves
        # Pasted moves are there for their last position, and a whole game to be gone through.
        if self.record.result == "*":
            self.cursor.go(len(self.cursor.line))

    def changed(self) -> None:
        self.is_edited = True
        self.autosave.write()
        if self._moves != self.record.board.moves:
            self.rest()
            self._moves, self.analysis = self.record.board.moves, None

    def analyse(self, cancel: threading.Event) -> Analysis:
        """Wait for the analysis of the main line."""
        while self.analysis is None:
            self.analyse_meanwhile()
            if self._review:
                self._review.wait(cancel)
        return self.analysis

    def analyse_meanwhile(self) -> None:
        """Start the analysis, or take it if it is done."""
        if self.analysis is None:
            self._review = self._review or BackgroundReview([self.record.as_rated()], lambda _record: self.focus)
            self.analysis = next(iter(self._review.take()), None)

    def rest(self) -> None:
        if self._review:
            self._review.stop()
            self.analysis = self.analysis or next(iter(self._review.take()), None)
        self._review = None

    def advice(self, results: Sequence[SearchResult]) -> Advice:
        """The engine's lines for the position in view and the coach's moment there, made to agree."""
        depth = results[0].depth if results else 0
        if self.analysis is None:
            return Advice(results, depth, None)
        lines, moment = reconcile(self.analysis, self.cursor.node.board(), results)
        return Advice(lines, depth, moment if self.cursor.is_on_main_line else None)


class Workspace:
    """`notice` is shown until the player's next line, and `work` is done before the player's next turn."""

    def __init__(self, game: OpenGame, look: Look, screen: Callable[[], Screen]) -> None:
        self.look, self.screen, self.game = look, screen, game
        self._earlier_games: list[OpenGame] = []
        self.work: Callable[[threading.Event], Outcome] | None = None
        self.notice = assumptions(game.record)

    @property
    def cursor(self) -> Cursor:
        return self.game.cursor

    def board(self) -> Board:
        """The position in view."""
        return self.cursor.node.board()

    def open(self, game: OpenGame) -> None:
        self.game.rest()
        self._earlier_games = [each for each in self.edited_games() if each is not game]
        self.game, self.notice = game, assumptions(game.record)

    def edited_games(self) -> list[OpenGame]:
        return [game for game in (*self._earlier_games, self.game) if game.is_edited]

    def notify(self, notice: str) -> None:
        self.notice = notice
