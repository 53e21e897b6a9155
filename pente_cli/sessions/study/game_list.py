"""A file of several games: its list, which can be searched, and the summary of the mistakes that repeat in it."""

import threading
from collections.abc import Callable, Iterator, Sequence, Set
from typing import NamedTuple

from pente_cli.files import searchable
from pente_cli.i18n import N_, _, quoted, sentence
from pente_cli.render import Look
from pente_cli.reports.collection import game_lines, has_words, summary_lines
from pente_cli.sessions.screen import Row, Screen
from pente_cli.sessions.session import BACK, FORWARD, Command, Session, Turn
from pente_cli.sessions.study.game import Background
from pente_core import Board, PenteError, Player
from pente_core.records import Record
from pente_core.study import Entry, Explorer, Summary, analyze

_FIND = ("find", "buscar")
_PAGE = 15
_LONGEST_NUMBER = 9


class Collection(NamedTuple):
    """`games` reads those with some numbers, in order. With a `player`, the explorer holds only that person's."""

    explorer: Explorer
    games: Callable[[Set[int]], Iterator[Record]]
    player: str | None = None

    def focus_in(self, record: Record) -> Player | None:
        return None if self.player is None else record.side_of(self.player)


class GameList(Session):
    """Shows a page of games in place of the board. `on_choice` gets a game's number."""

    is_closable = True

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
        return Screen(title, Board(), None, rows=list(map(Row, lines, (str(entry.number) for entry in shown))))

    def prompt(self) -> str:
        return _("A game's number, or words to find")

    def keys(self) -> dict[str, str]:
        return {"left": BACK[0], "pageup": BACK[0], "right": FORWARD[0], "pagedown": FORWARD[0]}

    def buttons(self) -> Sequence[Command]:
        is_narrowed = self._search or self._is_from_a_position()
        return [
            Command(BACK, None, lambda: self._turn_page(-1)),
            Command(FORWARD, None, lambda: self._turn_page(1)),
            *([Command((N_("all"), "todas"), None, self._widen)] if is_narrowed else []),
            Command((N_("summary"), "resumo"), None, self._sum_up),
        ]

    def choose(self, text: str) -> str | None:
        if not text:
            return _("Type a game's number, or a name, rating or date to find.")
        if text.isascii() and text.isdigit() and len(text) <= _LONGEST_NUMBER:
            # If no game has that number, it may be a year or a rating.
            return (trouble := self._open(int(text))) and self._find(text) and trouble
        first, _space, rest = text.partition(" ")
        return self._find(rest if first in _FIND else text)

    def _open(self, number: int) -> str | None:
        try:
            self._on_choice(number)
        except PenteError as error:
            return sentence(error)
        self.is_open = False
        return None

    def _find(self, search: str) -> str | None:
        explorer, player, words = self._collection.explorer, self._collection.player, searchable(search).split()
        found = [each for each in self.entries if has_words(each, words, explorer, player)] if words else self.entries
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

    def _sum_up(self) -> Session:
        return _SummingUp(self._collection, [entry.number for entry in self._found], self._look, self._open)


class _SummingUp(Session):
    """It grows as the games are analysed. `on_choice` opens a game, or says why it cannot."""

    is_closable = True

    def __init__(
        self, collection: Collection, numbers: Sequence[int], look: Look, on_choice: Callable[[int], str | None]
    ) -> None:
        self._collection, self._numbers, self._on_choice = collection, numbers, on_choice
        self._summary, self._trouble = Summary(collection.player), ""
        self._rows: list[Row] = []
        # A screen that cannot be redrawn shows it only when it is whole.
        self._turn = Turn.LIST if look.has_mouse else Turn.WORK
        self._background = Background(self._analyse)

    def turn(self) -> Turn:
        return self._turn

    def screen(self) -> Screen:
        nothing = self.work_notice() if self.is_live() else _("No mistake repeats in these games.")
        title = _("Summary   {done} of {total} games analysed").format(
            done=len(self._summary), total=len(self._numbers)
        )
        return Screen(title, Board(), None, [self._trouble], rows=self._rows or [Row(nothing)])

    def prompt(self) -> str:
        return _("A game's number")

    def is_live(self) -> bool:
        return not self._background.future.done()

    def choose(self, text: str) -> str | None:
        if text not in map(str, self._numbers):
            return _("Type a game's number, or close.")
        if not (trouble := self._on_choice(int(text))):
            self._turn = Turn.OVER
        return trouble

    def proceed(self, cancel: threading.Event) -> None:
        self._background.wait(cancel)
        self._turn = Turn.LIST

    def work_notice(self) -> str:
        return _("Going through the games...")

    def rest(self) -> None:
        self._background.stop()

    def _analyse(self, cancel: threading.Event) -> None:
        try:
            for number, record in zip(self._numbers, self._collection.games(set(self._numbers)), strict=False):
                self._summary.add(analyze(record, focus=self._collection.focus_in(record), cancel=cancel), number)
                self._rows = [Row(line) for line in summary_lines(self._summary, _("See game {numbers}")) if line]
        except PenteError as error:
            self._trouble = sentence(error)
