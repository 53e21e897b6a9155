from collections.abc import Sequence

from pente_core.rules import Board, Point

def appeals(board: Board, sees_lines: Sequence[bool], sees_pairs: bool) -> list[tuple[Point, float]]: ...
