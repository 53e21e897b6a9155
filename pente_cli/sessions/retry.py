"""Another try at the move that lost a game: the coach judges it, and play goes on from there."""

import threading

from pente_cli.i18n import _
from pente_cli.sessions.practice import PracticeSession
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Turn
from pente_cli.wording.retry import retry_greeting, retry_verdict
from pente_cli.wording.text import Look, Text
from pente_core import Board, Opponent, Point
from pente_core.game import Practice
from pente_core.study import Moment, judge_retry


class RetrySession(PracticeSession):
    """Practice from `board`, which stood before `moment`. With no moment there is nothing to judge."""

    def __init__(
        self, board: Board, moment: Moment | None, opponent: Opponent | None, look: Look, *, can_close: bool = False
    ) -> None:
        self._practice = Practice(board, opponent, board.turn)
        super().__init__(self._practice, look, retry_greeting(moment), can_close=can_close)
        self._moment, self._before = moment, board
        self._needs_verdict, self._verdict = False, Text("")

    def turn(self) -> Turn:
        return Turn.WORK if self._needs_verdict else super().turn()

    def screen(self) -> Screen:
        screen = super().screen()
        # The verdict stays through the AI's reply, and gives way to a hint or the threats.
        if self._moves_played() in (1, 2) and not screen.marks:
            return screen._replace(news=[self._verdict, *screen.news])
        task = retry_greeting(self._moment)
        if self._moves_played() == 0 and not screen.marks and task not in screen.news:
            return screen.with_news(task)
        return screen

    def play(self, move: Point) -> None:
        super().play(move)
        if self._moves_played() == 1:
            self._needs_verdict, self._verdict = self._moment is not None, Text("")

    def proceed(self, cancel: threading.Event) -> None:
        if self._needs_verdict and self._moment:
            verdict, tried = judge_retry(self._moment, self._practice.board, cancel=cancel)
            self._needs_verdict, self._verdict = False, retry_verdict(verdict, tried, self._moment, self._before)
        if self._practice.awaits_reply:
            super().proceed(cancel)

    def work_notice(self) -> str:
        return _("Looking at your move...") if self._needs_verdict else super().work_notice()

    def _moves_played(self) -> int | None:
        """How far play has gone from the moment, or None if undo has led away from it."""
        moves, start = self._practice.board.moves, self._before.moves
        return len(moves) - len(start) if moves[: len(start)] == start else None
