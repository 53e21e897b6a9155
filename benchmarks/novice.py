"""A player that looks one move ahead, as a yardstick for the low levels. It shares no code with them."""

import random

from pente_core import Board, Point
from pente_core.study import threats


class Novice:
    """Wins when it can, blocks fours and open threes, takes and guards pairs, and else extends its best line."""

    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)

    def choose(self, board: Board) -> Point:
        found = threats(board)
        own = [threat for threat in found if threat.player is board.turn]
        enemy = [threat for threat in found if threat.player is not board.turn]
        priorities = (
            [threat for threat in own if threat.wins],
            [threat for threat in enemy if threat.wins],
            [threat for threat in own if threat.kind == "three"],
            [threat for threat in enemy if threat.kind == "three"],
            [threat for threat in own if threat.kind == "capture"],
            [threat for threat in enemy if threat.kind == "capture"],
        )
        urgent = next(filter(None, priorities), [])
        moves = [point for threat in urgent for point in threat.points] or board.legal_moves()
        lines = _line_lengths(board)
        centre = board.rules.size // 2

        def preference(point: Point) -> tuple[int, float]:
            distance = max(abs(point.column - centre), abs(point.row - centre))
            return lines.get(point, 0), self._rng.uniform(0, 2) - distance

        return max(moves, key=preference)


def _line_lengths(board: Board) -> dict[Point, int]:
    """For each point, the most stones of the mover in a stretch of five through it that the enemy has not entered."""
    span, lengths = range(board.rules.size), {}
    for column, row in {move for move in board.moves if board[move] is board.turn}:
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            for start in range(-4, 1):
                five = [Point(column + step * across, row + step * up) for step in range(start, start + 5)]
                if all(x in span and y in span for x, y in five):
                    stones = [board[point] for point in five]
                    for point in five if board.turn.other not in stones else ():
                        lengths[point] = max(lengths.get(point, 0), stones.count(board.turn))
    return lengths
