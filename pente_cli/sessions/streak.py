"""The streak game's screens and commands."""

from collections.abc import Callable, Sequence

from pente_cli.i18n import N_, _, ngettext
from pente_cli.render import paint
from pente_cli.sessions.screen import Screen
from pente_cli.terminal.loop import Command, Turn, sentence
from pente_cli.wording import rounds as words
from pente_core import Board, Player, Point
from pente_core.game.levels import TOP_LEVEL
from pente_core.game.save import StaleError
from pente_core.game.saved_streak import SavedStreak

_YOU = Player.BLACK


class StreakSession:
    """`pente play` as a session of the game loop."""

    def __init__(self, run: SavedStreak) -> None:
        self._run = run
        # The final board of a won or drawn round, and its level, until the player goes on.
        self._finished: tuple[Board, int] | None = None
        self._where_lost = ""
        self._notice = _("Welcome back. Your run goes on where you left it.") if run.is_resumed else ""

    def commands(self) -> Sequence[Command]:
        no_help = _("The streak has no hints. Try them in 'pente practice'.")
        return [
            Command(words.RESIGN, N_("give up the round, which ends the run"), lambda: self._step(self._run.resign)),
            Command(words.UNDO, None, lambda: _("The streak has no undo. Try it in 'pente practice'.")),
            Command((*words.HINT, *words.THREATS), None, lambda: no_help),
        ]

    def turn(self) -> Turn:
        if self._run.over:
            return Turn.OVER
        if self._finished:
            return Turn.PAUSE
        return Turn.PLAYER if self._run.board.turn is _YOU else Turn.AI

    def screen(self) -> Screen:
        run = self._run
        board, level = self._finished or (run.board, run.level)
        score = _("Streak {wins}   Best {best}   Level {level}").format(wins=run.wins, best=run.best, level=level)
        status = [paint(score, bold=True), words.counters(board, _YOU)]
        key = [*words.key(_YOU), "", _("Commands: help, resign, quit")]
        return Screen(status, board, [line for line in self._news(board) if line], key=key)

    def prompt(self) -> str:
        return _("Press Enter for the next round") if self._finished else words.move_prompt(_YOU)

    def play(self, move: Point) -> None:
        self._step(lambda: self._run.play(move))

    def proceed(self) -> None:
        if self._finished:
            self._finished = None
        else:
            notice = self._notice
            self._step(self._run.reply)
            self._notice = self._notice or notice

    def guide(self) -> Sequence[str]:
        streak = _(
            "You are X and move first. Each round that you win adds one to your streak and brings a fresh board "
            "and a sharper AI. One loss ends the run, and a full board is played again. There is no undo and no "
            "hint. Every move is saved, so you can quit and come back."
        )
        return [*words.rules(), "", streak]

    def farewell(self) -> str:
        if not self._run.is_saving:
            return _("This game was not saved.")
        if self._run.over:
            return self._end_of_run()
        return _("Your game is saved. 'pente play' resumes it.")

    def _step(self, action: Callable[[], object]) -> None:
        level = self._run.level
        try:
            action()
        except StaleError as error:
            self._notice = sentence(error)
            return
        self._notice = ""
        last_board = self._run.last_board
        if last_board is not None and not self._run.over and not self._run.board.moves:
            self._finished = last_board, level
        if self._run.over:
            from pente_cli.wording.coach import loss_remark  # Not before, so the game starts without the coach.

            self._where_lost = loss_remark(self._run.board)

    def _news(self, board: Board) -> list[str]:
        if self._run.over:
            last_turn = words.last_turn(board, _YOU) if board.outcome else ""
            return [last_turn, words.verdict(board, _YOU), self._where_lost, self._end_of_run()]
        if self._finished:
            return [words.last_turn(board, _YOU), words.verdict(board, _YOU), self._next_round(board)]
        return [self._notice, words.last_turn(board, _YOU) if board.moves else self._start_of_round()]

    def _start_of_round(self) -> str:
        if self._run.wins:
            return _("A new round, against level {level}.").format(level=self._run.level)
        return words.goal(self._run.board)

    def _next_round(self, board: Board) -> str:
        run = self._run
        if board.outcome and board.outcome.winner is None:
            return _("It is played again, and your streak stays as it is.")
        if run.wins >= TOP_LEVEL:
            step = _("The AI stays at full strength.")
        else:
            step = _("The AI goes up to level {level}.").format(level=run.level)
        return " ".join([_("That is your best streak yet!"), step]) if run.is_record else step

    def _end_of_run(self) -> str:
        wins = self._run.wins
        total = ngettext("The run ends with {count} round won.", "The run ends with {count} rounds won.", wins)
        if not wins:
            total = _("The run is over.")
        return " ".join([total.format(count=wins), _("'pente analyze' reviews this round.")])
