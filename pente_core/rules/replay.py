"""A game from its first position, and under other rules."""

from pente_core.rules.board import Board
from pente_core.errors import PenteError
from pente_core.rules.options import Rules


def start_of(board: Board) -> Board:
    """A new board with every move taken back. It is empty unless the game began from a position's text."""
    start = board.copy()
    for _ in board.moves:
        start.pop()
    return start


def under_tournament_rule(board: Board) -> Board:
    """The same game on a new board with that rule. Raises if the game does not keep it."""
    if board.rules.tournament:
        return board.copy()
    if start_of(board) != Board(rules=board.rules):
        raise PenteError("the tournament rule needs moves from the empty board, not a position")
    return Board(board.moves, Rules(size=board.rules.size, tournament=True))
