"""The home screen. Each choice loads only when it is made, so this appears as quickly as the streak's board."""

import threading
from collections.abc import Sequence

from pente_cli.home import home_folder, is_newcomer, last_game, open_save, unfinished_game, warn_about
from pente_cli.i18n import _
from pente_cli.sessions.screen import Item, Screen
from pente_cli.sessions.session import Command, Page, Session, Turn
from pente_cli.sessions.streak import StreakSession
from pente_cli.wording import rounds as words
from pente_cli.wording.text import Look
from pente_core.game import SavedStreak


class HomeSession(Session):
    """`pente`, at a terminal."""

    is_home = True

    def __init__(self, run: SavedStreak, look: Look) -> None:
        self._run, self._look = run, look
        self._is_reporting, self._is_practising = False, unfinished_game() is not None
        self._farewell: Sequence[str] = ()

    def turn(self) -> Turn:
        return Turn.WORK if self._is_reporting else Turn.MENU

    def screen(self) -> Screen:
        practice = _("Resume your unfinished game") if self._is_practising else _("An even game, with hints")
        menu = [
            self._streak(),
            Item(_("Lessons"), _("The rules, and eight ideas"), "learn"),
            Item(_("Practice"), practice, "practice"),
            Item(_("Puzzles"), _("Wins and defences to find"), "puzzles"),
            Item(_("Review"), _("Your last game, explained"), "review"),
            Item(_("Progress"), _("Your rating and mistakes"), "progress"),
        ]
        return Screen("Pente", self._run.board, None, menu=menu)

    def prompt(self) -> str:
        return _("Choose, or type a number") if self._look.has_mouse else _("Type a number, or quit")

    def commands(self) -> Sequence[Command]:
        return [
            Command(words.PLAY, None, self._play),
            Command(words.LEARN, None, self._learn),
            Command(("practice", "practise", "treino", "treinar"), None, self._practise),
            Command(("puzzles", "puzzle", "problemas", "problema"), None, self._solve_puzzles),
            Command(("review", "revisao", "rever"), None, self._review),
            Command(("progress", "stats", "progresso"), None, self._start_report),
        ]

    def proceed(self, cancel: threading.Event) -> Page:
        from concurrent.futures import CancelledError

        from pente_cli.reports.stats import report_lines

        def stop_if_cancelled(_done: int, _total: int) -> None:
            if cancel.is_set():
                raise CancelledError

        self._is_reporting = False
        return Page(report_lines(open_save(), progress=stop_if_cancelled))

    def work_notice(self) -> str:
        return _("Looking through your games...")

    def on_return(self, finished: Session) -> None:
        self._farewell = finished.farewell()
        self._is_practising = unfinished_game() is not None
        if self._run.over:
            self._run.new_run()

    def farewell(self) -> Sequence[str]:
        return self._farewell

    def _streak(self) -> Item:
        run = self._run
        if run.wins or run.board.moves:
            label = _("Resume the streak")
            state = _("Streak {wins}, best {best}, level {level}")
        else:
            label = _("Play the streak")
            state = _("A new run. Your best is {best}") if run.best else _("Each win, a sharper AI")
        return Item(label, state.format(wins=run.wins, best=run.best, level=run.level), "play")

    def _play(self) -> Session:
        return StreakSession(self._run, self._look, is_new=is_newcomer(self._run))

    def _learn(self) -> Session:
        from pente_cli.sessions.learn import LearnSession

        return LearnSession(self._look, start_game=self._play)

    def _practise(self) -> Session:
        from pente_cli.sessions.saved_practice import auto_practice

        return auto_practice(self._look)

    def _solve_puzzles(self) -> Session:
        from pente_cli.sessions.puzzle import PuzzleSession
        from pente_core.study.puzzles import Course

        course = Course(home_folder(), warn_about)
        return PuzzleSession(course, self._look, course.next(defend=None), lambda _cancel: course.next(defend=None))

    def _review(self) -> Session | str:
        game = last_game()
        if game is None:
            return _("Finish a game first, and then review it here.")
        from pente_cli.sessions.study.session import StudySession

        return StudySession(game.record(), self._look, level=game.level, colour=game.colour, can_close=True)

    def _start_report(self) -> None:
        self._is_reporting = True
