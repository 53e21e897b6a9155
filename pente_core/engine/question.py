"""A caller's request for a search, checked and made ready for the workers."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from pente_core.engine.limits import Limits
from pente_core.errors import PenteError, whole_number
from pente_core.rules import Board, Move, Point
from pente_core.rules.board import checked_board, each_move
from pente_core.rules.options import MAX_SIZE
from pente_core.rules.symmetry import distinct_moves


@dataclass(frozen=True)
class Question:
    """The best `lines` of `moves` on a private board. With no moves, any legal one will do."""

    board: Board
    moves: list[Point] | None
    lines: int
    limits: Limits


def question_about(board: Board, moves: Iterable[Move] | None, lines: int, limits: Limits) -> Question:
    board = unfinished_copy(board)
    lines = whole_number("lines", lines, 1, MAX_SIZE**2)
    if moves is not None:
        points = _legal_points(board, moves)
    elif not board.moves and board == Board(rules=board.rules):
        points = _central_points(board, lines)
    else:
        points = None
    if lines > 1:
        points = distinct_moves(board, points or board.legal_moves())
    return Question(board, points, lines, limits)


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
