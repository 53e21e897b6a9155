"""The eight ways to turn and mirror a square board."""

from pente_core.rules.board import Board
from pente_core.rules.point import Point

SYMMETRIES = range(8)


def turn_point(point: Point, symmetry: int, size: int) -> Point:
    """Where a point goes under one of the symmetries. Symmetry 0 changes nothing."""
    column, row = point
    if symmetry & 1:
        column = size - 1 - column
    if symmetry & 2:
        row = size - 1 - row
    return Point(row, column) if symmetry & 4 else Point(column, row)


def twin_moves(board: Board, move: Point) -> list[Point]:
    """The move, and those that the position's own symmetry makes just as good."""
    size = board.rules.size
    points = (Point(column, row) for column in range(size) for row in range(size))
    stones = [point for point in points if board[point]]
    return sorted(
        {
            turn_point(move, symmetry, size)
            for symmetry in SYMMETRIES
            if all(board[turn_point(stone, symmetry, size)] is board[stone] for stone in stones)
        }
    )
