"""White's opening book: the replies after which imperfect players most often go wrong. `tools/book.py` makes it."""

import functools
from pathlib import Path

from pente_core.rules import Board, Player, Point, Rules
from pente_core.rules.point import SYMMETRIES

SHIPPED_BOOK = Path(__file__).with_name("book.txt")
VERSION = "pente-book/1"

_RULES = Rules()
# A game that starts this far from every edge plays much like one that starts on the centre.
_ROOM = 5


def book_moves(board: Board) -> list[Point]:
    """The book's moves for this board, in any of its images. Usually there are none."""
    size, moves = board.rules.size, board.moves
    if board.turn is not Player.WHITE or not moves or board.rules != Rules(size=size):
        return []
    if not all(_ROOM <= part < size - _ROOM for part in moves[0]):
        return []
    across, up = (centre - part for centre, part in zip(_RULES.centre, moves[0], strict=True))
    shifted = [(column + across, row + up) for column, row in moves]
    if not all(0 <= part < _RULES.size for point in shifted for part in point) or Board(moves, board.rules) != board:
        return []
    centred, found = Board(shifted), set()
    for symmetry in SYMMETRIES:
        if names := _book().get(centred.transform(symmetry).key()):
            found |= {move for move in centred.legal_moves() if str(move.transform(symmetry, _RULES.size)) in names}
    return [move for move in board.legal_moves() if (move.column + across, move.row + up) in found]


@functools.cache
def _book() -> dict[int, list[str]]:
    _version, *lines = SHIPPED_BOOK.read_text().splitlines()
    return {int(key, 16): names for key, *names in map(str.split, lines)}
