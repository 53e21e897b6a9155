"""A practice game that is kept: it is saved after each step, rated, and can be looked back on at its end."""

import threading
from collections.abc import Sequence
from pathlib import Path

from pente_cli.home import home_folder, open_save, unfinished_game, warn_about
from pente_cli.i18n import N_, _, sentence
from pente_cli.sessions.practice import PracticeSession
from pente_cli.sessions.retry import RetrySession
from pente_cli.sessions.saving import SAVE, Saver
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.wording import rounds as words
from pente_cli.wording.text import Look
from pente_core import Board, Opponent, PenteError, Player, Rules
from pente_core.game import Rating, Save, SavedPractice
from pente_core.study import turning_point

_FILE = Path("practice.pgn")


def auto_practice(look: Look) -> Session:
    """The unfinished game, or else a new one at the level that gives an even game."""
    if game := unfinished_game():
        return SavedPracticeSession(game, look, welcome_back(), is_auto=True)
    opponent = Opponent(even_level(Player.BLACK, Rules()))
    game = SavedPractice(home_folder(), warn_about, start=Board(), opponent=opponent)
    return SavedPracticeSession(game, look, is_auto=True)


def even_level(colour: Player, rules: Rules) -> int:
    return open_save().rating().even_level(colour, rules)


def welcome_back() -> str:
    return _("Welcome back. Your practice game goes on where you left it. Type new to start again.")


class SavedPracticeSession(PracticeSession):
    """`pente practice`. `notice` is shown until the game is saved. If it `is_auto`, each game is at the even level."""

    def __init__(
        self, game: SavedPractice, look: Look, greeting: str = "", *, notice: str = "", is_auto: bool = False
    ) -> None:
        super().__init__(game, look, greeting)
        self._saved_game, self._is_auto = game, is_auto
        self._notice, self._has_saved, self._wants_retry = notice, False, False
        self._saver: Saver | None = None
        self._reviews: list[Session] = []

    def turn(self) -> Turn:
        return Turn.WORK if self._wants_retry else super().turn()

    def screen(self) -> Screen:
        screen = super().screen()
        return screen._replace(news=[*screen.news, self._notice])

    def prompt(self) -> str:
        if not self._saved_game.board.outcome:
            return super().prompt()
        return _("What next") if self._look.has_mouse else _("Type review, retry, save, undo, new or quit")

    def commands(self) -> Sequence[Command]:
        ending = [
            Command(words.REVIEW, N_("go through the game with the coach"), self._review),
            Command(words.RETRY, N_("try again where it went wrong"), self._retry),
            Command(SAVE, N_("write the game to a file: save FILE"), self._save, takes_text=True),
        ]
        if self._saved_game.board.outcome:
            return [*ending, *super().commands()]
        return [*super().commands(), *(command._replace(summary=None) for command in ending)]

    def proceed(self, cancel: threading.Event) -> Session | None:
        if not self._wants_retry:
            return super().proceed(cancel)
        game = self._saved_game
        winner = game.board.outcome and game.board.outcome.winner
        player = winner.other if winner and not game.opponent else game.colour
        board, moment = turning_point(game.board, player, cancel=cancel)
        self._wants_retry = False
        return RetrySession(board, moment, game.opponent, self._look, can_close=True)

    def work_notice(self) -> str:
        return _("Looking for where it went wrong...") if self._wants_retry else super().work_notice()

    def guide(self) -> Sequence[str]:
        kept = _("Practice is saved, apart from the streak. A game with no hint or undo is rated.")
        return [*words.rules(self._look, self._saved_game.board.rules), "", kept]

    def farewell(self) -> Sequence[str]:
        lines = [line for review in self._reviews for line in review.farewell()]
        if not self._saved_game.is_saved:
            return [*lines, *super().farewell()]
        if self._saved_game.board.outcome:
            return [*lines, _("'pente analyze --practice' reviews this game.")]
        return [*lines, _("Your game is saved. '{command}' resumes it.").format(command="pente practice")]

    def on_help(self) -> None:
        if not self._saved_game.board.outcome:
            self._saved_game.is_helped = True
            self.on_change()

    def on_restart(self) -> None:
        game = self._saved_game
        if self._is_auto and game.opponent:
            game.opponent = Opponent(even_level(game.colour, game.board.rules))

    def on_change(self) -> None:
        game, save = self._saved_game, open_save()
        self._saver = None
        try:
            before = save.rating() if game.board.outcome and game.opponent else None
            game.save()
            # The notice that a first move replaces an unfinished game must outlast the AI's opening move.
            if game.is_saved or self._has_saved:
                self._notice, self._has_saved = "", True
            if before:
                self._notice = self._rating_news(before, save)
        except PenteError as error:
            self._notice = sentence(error)

    def _rating_news(self, before: Rating, save: Save) -> str:
        if self._saved_game.is_helped:
            return _("A game with a hint or an undo is not rated.")
        after = save.rating()
        if after.games == before.games:
            return ""
        if not before.games:
            return _("Your first rating is {value}.").format(value=round(after.value))
        change = round(after.value) - round(before.value)
        return _("Your rating is now {value} ({change:+}).").format(value=round(after.value), change=change)

    def _review(self) -> Session | str:
        from pente_cli.sessions.study.session import StudySession  # Not before, so practice starts without it.

        game = self._saved_game
        if not game.board.outcome:
            return _("That comes once the game is over.")
        level = game.opponent.level if game.opponent else None
        self._reviews.append(StudySession(game.record(), self._look, level=level, colour=game.colour, can_close=True))
        return self._reviews[-1]

    def _retry(self) -> str | None:
        if not self._saved_game.board.outcome:
            return _("That comes once the game is over.")
        self._wants_retry = True
        return None

    def _save(self, text: str) -> Session | str:
        self._saver = self._saver or Saver(self._saved_game.record(), _FILE)
        return self._saver.save(text, self.screen(), self._notify)

    def _notify(self, notice: str) -> None:
        self._notice = notice
