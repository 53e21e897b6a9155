"""Who stood better after each move: a bar of X above the line, or of O below it."""

import math
from collections.abc import Iterable, Sequence

from pente_cli.render import STONES, paint, paint_side
from pente_core import Player
from pente_core.study import MoveReview

PROVED, MOMENT = "#", "?"
_HEIGHT = 3
_WIDEST_BAR = 2
_TICKS = (5, 10, 20, 50, 100, 200)
_TICK_COLUMNS = 5


def graph(moves: Sequence[MoveReview], moments: Iterable[int], width: int) -> list[str]:
    """The rows of the graph, with the moves numbered in `moments` marked on its line, and then the move numbers."""
    count = len(moves)
    columns = min(width, count * max(1, min(width // count, _WIDEST_BAR)))
    # A column shows the last of the moves that share it.
    numbers = [math.ceil((column + 1) * count / columns) for column in range(columns)]
    bars = [_bar(moves[number - 1]) for number in numbers]

    def column_of(number: int) -> int:
        return next(column for column, shown in enumerate(numbers) if shown >= number)

    def row(side: Player, level: int) -> str:
        cells = (
            paint_side(symbol, side) if leader is side and height >= level else " " for leader, height, symbol in bars
        )
        return "".join(cells).rstrip()

    marked = set(map(column_of, moments))
    axis = "".join(paint(MOMENT, "red", bold=True) if column in marked else "-" for column in range(columns))
    step = next((step for step in _TICKS if step * columns / count >= _TICK_COLUMNS), _TICKS[-1])
    ticks = "1"
    for number in range(step, count + 1, step):
        if len(ticks) < column_of(number) <= width - len(str(number)):
            ticks = ticks.ljust(column_of(number)) + str(number)
    levels = range(1, _HEIGHT + 1)
    above = [row(Player.BLACK, level) for level in reversed(levels)]
    return [*above, axis, *(row(Player.WHITE, level) for level in levels), ticks]


def _bar(review: MoveReview) -> tuple[Player, int, str]:
    lead = 2 * review.played.chance - 1
    leader = review.player if lead > 0 else review.player.other
    height = min(int(abs(lead) * (_HEIGHT + 1)), _HEIGHT)
    return leader, height, PROVED if review.played.win_in else STONES[leader]
