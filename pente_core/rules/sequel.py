"""Looking ahead without changing a board."""

from pente_core.rules import Board, Point


def board_after(board: Board, *moves: Point) -> Board:
    board = board.copy()
    for move in moves:
        board.push(move)
    return board
