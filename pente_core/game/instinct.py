"""Moves chosen at a glance, with a beginner's blind spots: no look-ahead, and some things simply go unseen."""

import random
from dataclasses import dataclass

from pente_core.rules import Board, Point

_STRAIGHTS = ((1, 0), (0, 1))
_DIAGONALS = ((1, 1), (1, -1))
# By the number of stones that already stand in a stretch of five points.
_LINE_WORTH = (0, 1, 4, 16, 60)
_BLOCK_SHARE = 0.85
# Along a direction that goes unnoticed, even one's own line is only glimpsed.
_GLIMPSED_SHARE = 0.2
_CAPTURE_WORTH, _GUARD_WORTH, _LOOSE_PAIR_COST = 20, 14, 12
_WHIM = 0.25
_NEARBY = 2


@dataclass(frozen=True)
class Attention:
    """The chance, on each move, of noticing the lines of each kind, and pairs that can be taken."""

    straights: float = 1.0
    diagonals: float = 1.0
    pairs: float = 1.0


def instinctive_moves(board: Board, attention: Attention, chance: random.Random) -> list[Point]:
    """The legal moves near the stones, the most tempting first."""
    size = board.rules.size
    signs = {board.turn: "x", board.turn.other: "o", None: "."}
    grid = {(column, row): signs[board[Point(column, row)]] for column in range(size) for row in range(size)}
    span = range(-_NEARBY, _NEARBY + 1)
    stones = [place for place, sign in grid.items() if sign != "."]
    near = {(column + across, row + up) for column, row in stones for across in span for up in span}
    sees_pairs = chance.random() < attention.pairs
    sees_lines = {step: chance.random() < attention.straights for step in _STRAIGHTS}
    sees_lines |= {step: chance.random() < attention.diagonals for step in _DIAGONALS}

    def appeal(point: Point) -> float:
        worth = 0.0
        for (across, up), sees_line in sees_lines.items():
            line = "".join(grid.get((point.column + n * across, point.row + n * up), "#") for n in range(-4, 5))
            own, enemy = _line_worth(line, "x"), _line_worth(line, "o")
            worth += own + _BLOCK_SHARE * enemy if sees_line else _GLIMPSED_SHARE * own
            if sees_pairs:
                worth += _pair_worth(line) + _pair_worth(line[::-1])
        return worth * chance.uniform(1, 1 + _WHIM)

    return sorted((point for point in board.legal_moves() if point in near), key=appeal, reverse=True)


def _line_worth(line: str, sign: str) -> int:
    stretches = (line[start : start + 5] for start in range(5))
    return sum(_LINE_WORTH[stretch.count(sign)] for stretch in stretches if not stretch.strip(sign + "."))


def _pair_worth(line: str) -> int:
    """What a stone in the middle of these nine points does to the pair on its right."""
    if line[5:8] == "oox":
        return _CAPTURE_WORTH
    if line[5:8] == "xxo":
        return _GUARD_WORTH
    return -_LOOSE_PAIR_COST if line[3:7] in ("o.x.", "..xo") else 0
