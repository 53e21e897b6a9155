from collections.abc import Sequence

from pente_core.rules import Board, Point

def move_scores(
    board: Board, sees_lines: Sequence[bool], sees_pairs: bool, blocking: float, greed: float
) -> list[tuple[Point, float]]: ...
def is_tempting(board: Board, move: Point) -> bool: ...
