"""Choosing a game from a list, which can be searched."""

from collections.abc import Callable, Sequence

from pente_cli.i18n import N_, _, quoted, sentence
from pente_cli.reports.collection import game_lines, search_text, searchable
from pente_cli.sessions.playback import BACK, FORWARD
from pente_cli.sessions.screen import Row, Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.sessions.study.collection import Collection
from pente_cli.sessions.study.summing_up import SUMMARY, SummingUp
from pente_cli.wording.text import Look
from pente_core import Board, PenteError
from pente_core.study import Entry

_PAGE = 15
_FIND = ("find", "buscar")
_LONGEST_NUMBER = 9


class GameList(Session):
    """Shows a page of games in place of the board. `on_choice` gets a game's number."""

    def __init__(
        self, collection: Collection, entries: Sequence[Entry], look: Look, on_choice: Callable[[int], object]
    ) -> None:
        self._collection, self._look, self._on_choice = collection, look, on_choice
        self.entries = self._found = entries
        self._search, self._first, self.is_open = "", 0, True

    def turn(self) -> Turn:
        return Turn.LIST if self.is_open else Turn.OVER

    def screen(self) -> Screen:
        shown = self._found[self._first : self._first + _PAGE]
        title = _("Games {first} to {last} of {total}")
        title = title.format(first=self._first + 1, last=self._first + len(shown), total=len(self._found))
        if self._is_from_a_position():
            title = _("{games} that reached the position").format(games=title)
        if self._search:
            title = f"{title}   {quoted(self._search, 30)}"
        lines = game_lines(shown, self._collection.explorer, self._collection.player)
        rows = [Row(line, str(entry.number)) for line, entry in zip(lines, shown, strict=True)]
        return Screen(title, Board(), None, rows=rows)

    def prompt(self) -> str:
        return _("A game's number, or words to find")

    def keys(self) -> dict[str, str]:
        return {"left": BACK[0], "pageup": BACK[0], "right": FORWARD[0], "pagedown": FORWARD[0]}

    def buttons(self) -> Sequence[Command]:
        buttons = [Command(BACK, None, lambda: self._turn_page(-1)), Command(FORWARD, None, lambda: self._turn_page(1))]
        if self._search or self._is_from_a_position():
            buttons.append(Command((N_("all"), "todas"), None, self._widen))
        summary = Command(SUMMARY, None, lambda: SummingUp(self._collection, self._found, self._look, self._open))
        return [*buttons, summary, Command((N_("close"), "fechar"), None, self._close)]

    def choose(self, text: str) -> str | None:
        if not text:
            return _("Type a game's number, or a name, rating or date to find.")
        if text.isascii() and text.isdigit() and len(text) <= _LONGEST_NUMBER:
            try:
                self._open(int(text))
            except PenteError as error:
                # It may be a year or a rating.
                return self._find(text) and sentence(error)
            return None
        first, _space, rest = text.partition(" ")
        return self._find(rest if first in _FIND else text)

    def _open(self, number: int) -> None:
        self._on_choice(number)
        self._close()

    def _find(self, search: str) -> str | None:
        explorer, player, words = self._collection.explorer, self._collection.player, searchable(search).split()
        texts = ((entry, search_text(entry, explorer, player)) for entry in self.entries)
        found = [entry for entry, text in texts if all(word in text for word in words)] if words else self.entries
        if not found:
            return _("No game here has {text}.").format(text=quoted(search))
        self._search, self._found, self._first = search.strip(), found, 0
        return None

    def _is_from_a_position(self) -> bool:
        return len(self.entries) < len(self._collection.explorer)

    def _widen(self) -> None:
        """End the search. With none, list the whole collection."""
        if not self._search:
            self.entries = self._collection.explorer.games()
        self._find("")

    def _turn_page(self, step: int) -> None:
        if 0 <= self._first + step * _PAGE < len(self._found):
            self._first += step * _PAGE

    def _close(self) -> None:
        self.is_open = False
