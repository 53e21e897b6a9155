"""Other moments of a game, each on a new board."""

from collections.abc import Iterator

from pente_core.rules.board import Board
from pente_core.rules.point import Move, Point


def board_at(board: Board, count: int) -> Board:
    """The game after its first `count` moves. A negative count is from the end."""
    earlier = board.copy()
    for _ in board.moves[count:]:
        earlier.pop()
    return earlier


def start_of(board: Board) -> Board:
    """The game before its first move. It is empty unless the game began from a set-up position."""
    return board_at(board, 0)


def board_after(board: Board, *moves: Move) -> Board:
    board = board.copy()
    for move in moves:
        board.push(move)
    return board


def replay(board: Board) -> Iterator[tuple[Board, Point]]:
    """Each move of a game, with the board before it."""
    before = start_of(board)
    for move in board.moves:
        yield before.copy(), move
        before.push(move)
