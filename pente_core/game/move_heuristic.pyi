from collections.abc import Sequence

from pente_core.rules import Board, Point

def move_scores(board: Board, sees_lines: Sequence[bool], sees_pairs: bool) -> list[tuple[Point, float]]: ...
