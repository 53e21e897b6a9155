"""The `summary` command: the mistakes that repeat in the listed games."""

import threading
from collections.abc import Callable, Sequence

from pente_cli.i18n import N_, _, sentence
from pente_cli.reports.summary import Summary
from pente_cli.sessions.screen import Row, Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.sessions.study.background_review import BackgroundReview
from pente_cli.sessions.study.collection import Collection
from pente_cli.wording.text import Look
from pente_core import Board, PenteError
from pente_core.study import Entry

SUMMARY = (N_("summary"), "resumo")


class SummingUp(Session):
    """It grows as the games are analysed. `on_choice` gets the number of a game to open."""

    def __init__(
        self, collection: Collection, entries: Sequence[Entry], look: Look, on_choice: Callable[[int], object]
    ) -> None:
        self._on_choice = on_choice
        self._numbers = [entry.number for entry in entries]
        self._summary, self._is_over = Summary(collection.player), False
        self._rows: list[Row] = []
        self._trouble = ""
        self._review = BackgroundReview(collection.games(set(self._numbers)), collection.focus_in)
        # A screen that cannot be redrawn shows it only when it is whole.
        self._must_wait = not look.has_mouse

    def turn(self) -> Turn:
        if self._is_over:
            return Turn.OVER
        return Turn.WORK if self._must_wait else Turn.LIST

    def screen(self) -> Screen:
        try:
            analyses = self._review.take()
        except PenteError as error:
            analyses, self._trouble = [], sentence(error)
        if analyses:
            for analysis in analyses:
                self._summary.add(analysis, self._numbers[len(self._summary)])
            self._rows = [Row(line) for line in self._summary.lines(_("Games {numbers}")) if line]
        title = _("Summary   {done} of {total} games analysed").format(
            done=len(self._summary), total=len(self._numbers)
        )
        nothing = _("No mistake repeats in these games.") if self._review.is_done else self.work_notice()
        return Screen(title, Board(), None, [self._trouble], rows=self._rows or [Row(nothing)])

    def prompt(self) -> str:
        return _("A game's number")

    def is_live(self) -> bool:
        return not self._review.is_done

    def buttons(self) -> Sequence[Command]:
        return [Command((N_("close"), "fechar"), None, self._close)]

    def choose(self, text: str) -> str | None:
        if text not in map(str, self._numbers):
            return _("Type a game's number, or close.")
        try:
            self._on_choice(int(text))
        except PenteError as error:
            return sentence(error)
        self._close()
        return None

    def proceed(self, cancel: threading.Event) -> None:
        self._review.wait(cancel)
        self._must_wait = False

    def work_notice(self) -> str:
        return _("Going through the games...")

    def rest(self) -> None:
        self._review.stop()

    def _close(self) -> None:
        self._is_over = True
