"""The streak game's screens and commands. The coach is loaded only after a loss, so the game starts without it."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pente_cli.i18n import N_, _, ngettext, sentence
from pente_cli.sessions.question import Question
from pente_cli.sessions.screen import Ladder, Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.wording import rounds as words
from pente_cli.wording.text import Look, Text, Tone
from pente_core import Board, Player, Point
from pente_core.game import SavedStreak, StaleError

if TYPE_CHECKING:
    from pente_core.study import Moment

_YOU = Player.BLACK


class StreakSession(Session):
    """`pente play`. A player who `is_new` is offered the lessons, until their first move."""

    def __init__(self, run: SavedStreak, look: Look, *, is_new: bool = False) -> None:
        self._run, self._look = run, look
        # The level of a won or drawn round, while its final board is still in view.
        self._finished_level: int | None = None
        self._turning_point: tuple[Board, Moment | None] | None = None
        self._earlier_runs: list[str] = []
        self._studies: list[Session] = []
        self._notice = _("Welcome back. Your run goes on where you left it.") if run.is_resumed else ""
        self._offers_lessons = is_new
        if is_new:
            self._notice = _("New to Pente? Type learn, or run 'pente learn'. It takes two minutes.")

    def turn(self) -> Turn:
        if self._run.over:
            if self._turning_point is None:
                return Turn.WORK
            return Turn.CHOICE if self._look.is_terminal else Turn.OVER
        if self._finished_level:
            return Turn.PAUSE
        return Turn.PLAYER if self._run.board.turn is _YOU else Turn.WORK

    def screen(self) -> Screen:
        run = self._run
        board = (self._finished_level and run.last_board) or run.board
        title = _("Streak {wins}   Best {best}   Level {level}").format(
            wins=run.wins, best=run.best, level=self._finished_level or run.level
        )
        return Screen(title, board, _YOU, self._news(board), ladder=Ladder(run.wins, run.best_before, run.TOP_LEVEL))

    def prompt(self) -> str:
        if self._run.over:
            return _("What next")
        return _("Press Enter for the next round") if self._finished_level else words.move_prompt(_YOU, self._look)

    def commands(self) -> Sequence[Command]:
        no_help = _("The streak has no hints. Try them in 'pente practice'.")
        return [
            Command(words.RESIGN, N_("give up the round, which ends the run"), self._resign),
            Command(words.LEARN, N_("play through the rules") if self._offers_lessons else None, self._learn),
            Command(words.UNDO, None, lambda: _("The streak has no undo. Try it in 'pente practice'.")),
            Command((*words.HINT, *words.THREATS), None, lambda: no_help),
        ]

    def buttons(self) -> Sequence[Command]:
        if not self._run.over:
            return () if self._finished_level else [command for command in self.commands() if command.summary]
        buttons = [Command(words.NEW, N_("start a new run"), self._new_run)]
        if self._run.board.moves:
            buttons.append(Command(words.REVIEW, N_("see where it was lost"), self._review))
            buttons.append(Command(words.RETRY, N_("practise from that position"), self._retry))
        return buttons

    def play(self, move: Point) -> None:
        self._step(lambda: self._run.play(move))

    def proceed(self, cancel: threading.Event) -> None:
        if self._run.over:
            from pente_core.records import Record
            from pente_core.study import turning_point

            self._turning_point = turning_point(Record(self._run.board, result="0-1"), cancel=cancel)
        elif self._finished_level:
            self._finished_level = None
        else:
            notice = self._notice
            self._step(lambda: self._run.reply(cancel=cancel))
            self._notice = self._notice or notice

    def work_notice(self) -> str:
        return _("Looking for where it was lost...") if self._run.over else super().work_notice()

    def guide(self) -> Sequence[str]:
        streak = _(
            "You are {stone} and move first. Each round that you win adds one to your streak and brings a fresh board "
            "and a sharper AI. One loss ends the run, and a full board is played again. There is no undo and no "
            "hint. Every move is saved, so you can quit and come back."
        )
        return [*words.rules(self._look, self._run.board.rules), "", streak.format(stone=self._look.name(_YOU))]

    def farewell(self) -> Sequence[str]:
        if not self._run.is_saving:
            last = _("This game was not saved.")
        elif self._run.over:
            last = _("'pente analyze' reviews this round.") if self._run.board.moves else ""
        else:
            command = "pente play --tournament" if self._run.board.rules.tournament else "pente play"
            last = _("Your game is saved. '{command}' resumes it.").format(command=command)
        return [
            *self._earlier_runs,
            *(line for study in self._studies for line in study.farewell()),
            *filter(None, [last]),
        ]

    def _step(self, action: Callable[[], object]) -> None:
        level = self._run.level
        try:
            action()
        except StaleError as error:
            self._notice = sentence(error)
            return
        self._notice, self._offers_lessons = "", False
        if self._run.result in ("won", "drawn"):
            self._finished_level = level

    def _resign(self) -> Session | None:
        if not self._look.is_terminal:
            self._step(self._run.resign)
            return None
        question = _("Resign this round? That ends your run.")
        return Question(self.screen(), question, lambda: self._step(self._run.resign))

    def _learn(self) -> Session:
        from pente_cli.sessions.learn import LearnSession

        self._notice, self._offers_lessons = "", False
        return LearnSession(self._look)

    def _new_run(self) -> None:
        wins = self._run.wins
        ended = ngettext("An earlier run ended with {count} win.", "An earlier run ended with {count} wins.", wins)
        if wins:
            self._earlier_runs.append(ended.format(count=wins))
        self._run.new_run()
        self._turning_point = None

    def _review(self) -> Session:
        from pente_cli.sessions.study.session import StudySession
        from pente_core.records import Record

        record = Record(self._run.board, result="0-1")
        self._studies.append(StudySession(record, self._look, level=self._run.level, can_close=True))
        return self._studies[-1]

    def _retry(self) -> Session:
        from pente_cli.sessions.retry import RetrySession
        from pente_core import Opponent

        assert self._turning_point
        return RetrySession(*self._turning_point, Opponent(self._run.level), self._look, can_close=True)

    def _news(self, board: Board) -> list[Text | str]:
        look, run = self._look, self._run
        last_turn = words.last_turn(board, _YOU, look)
        if run.over:
            return [
                last_turn if board.outcome else "",
                words.verdict(board, _YOU, look, is_round=True),
                *self._end_of_run(),
            ]
        if self._finished_level:
            return [last_turn, words.verdict(board, _YOU, look, is_round=True), *self._next_round()]
        if board.moves:
            return [self._notice, last_turn]
        next_level = _("A new round, against level {level}.").format(level=run.level)
        return [self._notice, next_level if run.wins else words.goal(board, look)]

    def _next_round(self) -> list[Text | str]:
        run = self._run
        if run.result == "drawn":
            return [_("It is played again, and your streak stays as it is.")]
        news: list[Text | str] = []
        if run.wins > run.best_before:
            news.append(
                Text(_("New record: {count}. That is your best streak yet!").format(count=run.wins), Tone.RECORD)
            )
        if run.wins >= run.TOP_LEVEL:
            news.append(_("The AI stays at full strength."))
        else:
            news.append(_("The AI goes up to level {level}.").format(level=run.level))
        if run.is_first_top_win and not run.board.rules.tournament:
            news.append(_("You beat the top level! For a fairer fight, try 'pente play --tournament'."))
        return news

    def _end_of_run(self) -> list[str]:
        wins, remark = self._run.wins, ""
        if self._turning_point and (moment := self._turning_point[1]):
            from pente_cli.wording.coach import loss_remark

            remark = loss_remark(moment)
        total = ngettext("The run ends with {count} round won.", "The run ends with {count} rounds won.", wins)
        total = total.format(count=wins) if wins else _("The run is over.")
        return [remark, total if self._look.is_terminal else " ".join([total, *self.farewell()])]
