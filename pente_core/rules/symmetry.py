"""Moves that are mirror images of each other."""

from collections.abc import Iterable

from pente_core.rules.board import Board
from pente_core.rules.point import SYMMETRIES, Point


def twin_moves(board: Board, move: Point) -> list[Point]:
    """The move, and those that the position's own symmetry makes just as good."""
    own = [symmetry for symmetry in SYMMETRIES if board.transform(symmetry).key() == board.key()]
    return sorted({move.transform(symmetry, board.rules.size) for symmetry in own})


def distinct_moves(board: Board, moves: Iterable[Point]) -> list[Point]:
    """These legal moves, less any that leads to a mirror image of an earlier one's position."""
    first_moves: dict[int, Point] = {}
    for move in moves:
        board.push(move)
        first_moves.setdefault(board.canonical()[0].key(), move)
        board.pop()
    return list(first_moves.values())
