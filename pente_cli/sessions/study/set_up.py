"""Setting up a position, stone by stone."""

from collections.abc import Callable, Sequence
from typing import Any

from pente_cli.i18n import N_, _, sentence
from pente_cli.render import Look
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.sessions.study.game import Autosave
from pente_cli.wording.rules import stones_per_count
from pente_core import Board, IllegalMoveError, PenteError, Player, Point
from pente_core.records import Record

_NEXT_OWNER = {None: Player.BLACK, Player.BLACK: Player.WHITE, Player.WHITE: None}
_CAPTURES = (N_("captures"), "capturas", "pairs", "pares")


class SetUp(Session):
    """`on_done` gets the position, unless the player cancels."""

    def __init__(self, board: Board, look: Look, on_done: Callable[[Board], object]) -> None:
        self._board, self._look, self._on_done = Board.from_position(board.position()), look, on_done
        self._autosave, self._is_over = Autosave(), False

    def turn(self) -> Turn:
        return Turn.OVER if self._is_over else Turn.PLAYER

    def screen(self) -> Screen:
        how = _("Choose a point once for {first}, again for {second}, and again to empty it.")
        to_move = _("{stone} to move").format(stone=self._look.name(self._board.turn))
        news = [how.format(first=self._look.name(Player.BLACK), second=self._look.name(Player.WHITE)), f"{to_move}."]
        return Screen(_("Setting up"), self._board.copy(), None, news, places_stones=True)

    def prompt(self) -> str:
        return _("A point, or done")

    def commands(self) -> Sequence[Command]:
        return [
            Command((N_("done"), "pronto"), N_("study this position"), self._finish),
            Command((N_("turn"), "vez"), N_("give the move to the other side"), self._swap_turn),
            Command(_CAPTURES, N_("set the two counters, as in: captures 2 0"), self._set_counters, takes_text=True),
            Command((N_("clear"), "limpar"), N_("empty the board"), lambda: self._set(Board(rules=self._board.rules))),
            Command((N_("cancel"), "cancelar"), N_("go back to the game as it was"), self._close),
        ]

    def play(self, move: Point) -> None:
        owner = _NEXT_OWNER[self._board[move]]
        try:
            self._change({move: owner})
        except PenteError as error:
            if owner is not Player.BLACK:
                raise IllegalMoveError(error.template, **error.values) from None
            # A black stone here would have won already, but a white one may still be wanted.
            self._change({move: Player.WHITE})

    def left_behind(self) -> Sequence[str]:
        return self._autosave.whereabouts()

    def _change(self, stones: dict[Point, Player | None], **changes: Any) -> None:
        board = self._board
        owners = {point: board[point] for point in board} | stones
        black, white = ([point for point, owner in owners.items() if owner is side] for side in Player)
        state = {"turn": board.turn, "captured": list(map(board.captured, Player)), "rules": board.rules, **changes}
        self._set(Board.from_stones(black, white, **state))

    def _set(self, board: Board) -> None:
        self._board = board
        self._autosave.write(Record(board))

    def _swap_turn(self) -> str | None:
        try:
            self._change({}, turn=self._board.turn.other)
        except PenteError as error:
            return sentence(error)
        return None

    def _set_counters(self, text: str) -> str | None:
        counts, unit = text.split(), stones_per_count(self._board.rules)
        most = self._board.rules.stones_to_win // unit - 1
        if len(counts) != 2 or not set(counts) <= set(map(str, range(most + 1))):
            advice = _("Give two numbers from 0 to {most}, for the first player and the second, as in: captures 2 0")
            return advice.format(most=most)
        self._change({}, captured=[unit * int(count) for count in counts])
        return None

    def _finish(self) -> None:
        self._on_done(self._board)
        self._close()

    def _close(self) -> None:
        self._is_over = True
        self._autosave.discard()
