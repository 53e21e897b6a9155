"""The commands that find a game's mistakes, play lines out, and play on against the AI."""

import threading

from pente_cli.i18n import N_, _
from pente_cli.sessions.playback import Playback, played_out
from pente_cli.sessions.practice import PracticeSession
from pente_cli.sessions.review import review_of
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command
from pente_cli.sessions.study.aids import Aids
from pente_cli.sessions.study.workspace import Outcome, Workspace
from pente_core import Opponent, Streak
from pente_core.game import Practice

_USUAL_LEVEL = 6


class Coaching:
    def __init__(self, workspace: Workspace, aids: Aids) -> None:
        self._workspace, self._aids = workspace, aids

    def commands(self) -> list[Command]:
        return [
            Command((N_("mistake"), "erro"), None, self._find_next_moment),
            Command((N_("show"), "mostrar"), None, self._play_out),
            Command((N_("play"), "jogar"), None, self._play_on, takes_text=True),
        ]

    def go_to_turning_point(self, cancel: threading.Event) -> str:
        game = self._workspace.game
        moments = game.analyse(cancel).ranked_moments
        own = [moment.review for moment in moments if game.focus in (None, moment.review.player)]
        game.cursor.go(own[0].number if own else len(game.cursor.line))
        return _("Type show to play out this mistake.") if own else _("No single move stands out as an error.")

    def _find_next_moment(self) -> None:
        self._workspace.work = self._go_to_next_moment

    def _go_to_next_moment(self, cancel: threading.Event) -> str | None:
        game = self._workspace.game
        numbers = [moment.review.number for moment in game.analyse(cancel).moments]
        if not numbers:
            return _("No single move stands out as an error.")
        number = next((number for number in numbers if number > game.cursor.number), numbers[0])
        game.cursor.leave_side_line()
        game.cursor.go(number)
        return None

    def _play_out(self) -> Outcome:
        game, look, advice = self._workspace.game, self._workspace.look, self._aids.advice()
        if game.analysis and (moment := advice.moment):
            return review_of(game.analysis.board_before(moment.review.number), moment, game.sides, look)
        if not advice.lines:
            return _("The engine has no line to show.")
        start = Screen(_("The engine's best line"), self._workspace.board(), None)
        return Playback(played_out(start, advice.lines[0].line, look), _("Press Enter to go back"))

    def _play_on(self, text: str) -> Outcome:
        board = self._workspace.board()
        if text not in ("", *map(str, range(1, Streak.TOP_LEVEL + 1))):
            return _("Give a level from 1 to {top}.").format(top=Streak.TOP_LEVEL)
        opponent = Opponent(int(text or self._workspace.game.sides.level or _USUAL_LEVEL))
        return PracticeSession(Practice(board, opponent, board.turn), self._workspace.look, can_close=True)
