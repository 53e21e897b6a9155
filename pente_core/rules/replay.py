"""The first position of a game."""

from pente_core.rules.board import Board


def start_of(board: Board) -> Board:
    """A new board with every move taken back. It is empty unless the game began from a set-up position."""
    start = board.copy()
    for _ in board.moves:
        start.pop()
    return start
