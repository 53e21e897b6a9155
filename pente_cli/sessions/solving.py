"""What puzzles and lessons share: a move is judged, and a wrong one is shown being punished."""

import abc
import threading
from collections.abc import Sequence

from pente_cli.i18n import N_, _
from pente_cli.render import Mark
from pente_cli.sessions.playback import Playback, played_out
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Session, Turn
from pente_cli.wording import rounds as words
from pente_cli.wording.puzzles import deeds, failure, punishment
from pente_cli.wording.text import Look, Text, Tone
from pente_core import Board, Point
from pente_core.study.puzzles import Attempt

SKIP = (N_("skip"), "pular", "next", "proximo")
# A longer line is named and not played out, since nobody would follow it.
_LONGEST_SHOWN = 13


class SolvingSession(Session):
    """One attempt after another. A subclass gives the words, and says what follows a finished attempt."""

    _unjudged: Point | None
    _news: Sequence[Text | str]
    _marks: dict[Point, Mark]

    def __init__(self, look: Look, attempt: Attempt) -> None:
        self._look = look
        self._begin(attempt)

    def turn(self) -> Turn:
        if self._unjudged:
            return Turn.WORK
        return Turn.BREAK if self._attempt.is_over else Turn.PLAYER

    def screen(self) -> Screen:
        board = self._attempt.board.copy()
        if self._unjudged:
            board.push(self._unjudged)
            return Screen(self._title(), board, self._you)
        task = self._task() if self.turn() is Turn.PLAYER else ""
        legend = {Mark.CHANCE: _("play here"), Mark.FOCUS: _("look here")}
        return Screen(self._title(), board, self._you, [*self._news, task], self._marks, legend)

    def prompt(self) -> str:
        return words.move_prompt(self._you, self._look)

    def play(self, move: Point) -> None:
        self._attempt.board.copy().push(move)
        self._unjudged = move

    def proceed(self, cancel: threading.Event) -> Session | None:
        return self._judge(self._unjudged) if self._unjudged else self._go_on(cancel)

    @abc.abstractmethod
    def _title(self) -> str: ...

    @abc.abstractmethod
    def _task(self) -> str: ...

    @abc.abstractmethod
    def _on_solved(self, before: Board) -> Sequence[Text | str]:
        """The news after the last move, which was played from `before`."""

    @abc.abstractmethod
    def _go_on(self, cancel: threading.Event) -> Session | None: ...

    def _begin(self, attempt: Attempt) -> None:
        self._attempt, self._you = attempt, attempt.board.turn
        self._unjudged, self._news, self._marks = None, [], {}

    def _show_the_move(self) -> None:
        attempt, move = self._attempt, self._attempt.hint()
        self._news = [deeds(attempt.puzzle, attempt.board, move, 2) or _("The move is {move}.").format(move=move)]
        self._marks |= {move: Mark.CHANCE}

    def _judge(self, move: Point) -> Session | None:
        attempt, before = self._attempt, self._attempt.board
        verdict = attempt.play(move)
        self._unjudged, self._news = None, []
        if not verdict.keeps_win:
            return self._punishment(move, verdict.answer)
        self._marks = {}
        if attempt.is_over:
            self._news = self._on_solved(before)
        else:
            reply = words.last_turn(attempt.board, self._you, self._look)
            self._news = [" ".join([_("{move} is right.").format(move=move), reply])]
        return None

    def _punishment(self, move: Point, line: Sequence[Point]) -> Session:
        board = self._attempt.board.copy()
        board.push(move)
        wrong = Text(failure(self._attempt.puzzle, move, self._attempt.moves_left), Tone.BAD)
        sentences = []
        if line:
            sentences.append(punishment(self._attempt.board, move, line))
            board.push(line[0])
        if len(line) > 1:
            sentences.append(_("The AI now has a forced win."))
        screens = [Screen(self._title(), board, self._you, [wrong, " ".join(sentences)])]
        if self._look.is_terminal and len(line) <= _LONGEST_SHOWN:
            screens += played_out(screens[0], line[1:], self._look)
        if screens[-1].board.outcome:
            screens[-1] = screens[-1].with_news(_("The AI wins."))
        return Playback(screens, _("Press Enter to try again"), words.RETRY)
