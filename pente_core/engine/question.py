"""A caller's request for a search: its limits and its moves, checked and made ready for the threads."""

import itertools
import numbers
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass

from pente_core.engine.threads import checked_cancel
from pente_core.errors import PenteError, quote, whole_number
from pente_core.rules import Board, Move, Point
from pente_core.rules.board import checked_board, each_move
from pente_core.rules.options import MAX_SIZE
from pente_core.rules.symmetry import distinct_moves

UNLIMITED = 2**62
_LONGEST_WIN = 50


@dataclass(frozen=True)
class Limits:
    """The limits of `Engine.search`, checked once. The first that is reached ends the search."""

    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None
    win_within: int | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None:
            if isinstance(self.seconds, bool) or not isinstance(self.seconds, numbers.Real) or not self.seconds > 0:
                raise PenteError("seconds must be a number above 0, not {value}", value=quote(self.seconds))
            object.__setattr__(self, "seconds", float(min(self.seconds, UNLIMITED)))
        for name, highest in (("nodes", UNLIMITED), ("depth", UNLIMITED), ("win_within", _LONGEST_WIN)):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(name, value, 1, highest))

    @property
    def is_endless(self) -> bool:
        return self.seconds is None and self.nodes is None and self.depth is None


class Question:
    """The best `lines` of `moves` on a private board. With no moves, any legal one will do."""

    def __init__(
        self, board: Board, moves: Iterable[Move] | None, lines: int, limits: Limits, cancel: threading.Event | None
    ) -> None:
        self.asked_at, self.cancel = time.perf_counter(), checked_cancel(cancel)
        self.board, self.limits = unfinished_copy(board), limits
        self.lines = whole_number("lines", lines, 1, MAX_SIZE**2)
        self.moves = None if moves is None else _legal_points(self.board, moves)
        if moves is None and not board.moves and board == Board(rules=board.rules):
            self.moves = _central_points(board, self.lines)
        if self.lines > 1:
            self.moves = distinct_moves(board, self.moves or board.legal_moves())


def unfinished_copy(board: Board) -> Board:
    """A private copy of a board that has a move to play."""
    board = checked_board(board).copy()
    if board.outcome:
        raise PenteError("the game is over, so there is no move to find")
    return board


def _central_points(board: Board, count: int) -> list[Point]:
    """On an empty board the network has nothing to look at, and the centre is known to be best."""
    column, row = centre = board.rules.centre
    if count == 1:
        return [centre]
    nearest = sorted(board.legal_moves(), key=lambda point: (point.column - column) ** 2 + (point.row - row) ** 2)
    return list(itertools.islice(distinct_moves(board, nearest), count))


def _legal_points(board: Board, moves: Iterable[Move]) -> list[Point]:
    points = []
    for move in each_move(moves):
        board.push(move)
        points.append(board.pop())
    if not points:
        raise PenteError("the list of moves to search is empty")
    return points
