"""Choosing a game from a list."""

from collections.abc import Callable, Sequence

from pente_cli.i18n import N_, _, sentence
from pente_cli.reports.collection import game_line
from pente_cli.sessions.playback import BACK, FORWARD
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_core import PenteError
from pente_core.study import Entry

_PAGE = 15


class GameList(Session):
    """Shows a page of games in place of the board. `on_choice` gets a game's number."""

    def __init__(self, screen: Screen, entries: Sequence[Entry], on_choice: Callable[[int], object]) -> None:
        self._screen, self._entries, self._on_choice = screen._replace(news=(), marks={}, links=()), entries, on_choice
        self._first, self._is_over = 0, False

    def turn(self) -> Turn:
        return Turn.OVER if self._is_over else Turn.LIST

    def screen(self) -> Screen:
        shown = self._entries[self._first : self._first + _PAGE]
        title = _("Games {first} to {last} of {total}")
        title = title.format(first=self._first + 1, last=self._first + len(shown), total=len(self._entries))
        return self._screen._replace(title=title, rows=[(game_line(entry), str(entry.number)) for entry in shown])

    def prompt(self) -> str:
        return _("A game's number")

    def keys(self) -> dict[str, str]:
        return {"left": BACK[0], "pageup": BACK[0], "right": FORWARD[0], "pagedown": FORWARD[0]}

    def buttons(self) -> Sequence[Command]:
        return [
            Command(BACK, None, lambda: self._turn_page(-1)),
            Command(FORWARD, None, lambda: self._turn_page(1)),
            Command((N_("close"), "fechar"), None, self._close),
        ]

    def choose(self, text: str) -> str | None:
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            return _("Type a game's number, or next, back or close.")
        try:
            self._on_choice(int(text))
        except PenteError as error:
            return sentence(error)
        self._is_over = True
        return None

    def _turn_page(self, step: int) -> None:
        if 0 <= self._first + step * _PAGE < len(self._entries):
            self._first += step * _PAGE

    def _close(self) -> None:
        self._is_over = True
