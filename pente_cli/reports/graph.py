"""Who stood better after each move: bars that rise for black, and hang down for white."""

import math
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pente_cli.i18n import _, has_symbols
from pente_cli.render import STONES, paint, paint_side, wrap_text
from pente_core import Player

if TYPE_CHECKING:
    from pente_core.study import Analysis

MOMENT = "?"
_HEIGHT = 3
_WIDEST_BAR = 2
_TICK_STEPS = (5, 10, 20, 50, 100, 200)
_COLUMNS_BETWEEN_TICKS = 5


class GraphSymbols(NamedTuple):
    """`rising` and `falling` draw a cell that a bar fills by 0 to 8 eighths. The others stand on the axis."""

    rising: str
    falling: str
    axis: str
    proved: str
    current: str


BLOCKS = GraphSymbols(" ▁▂▃▄▅▆▇█", " ▔▔▀▀▀███", "─", "═", "▲")
LETTERS = GraphSymbols("  ..XXXXX", "  ''OOOOO", "-", "#", "^")


class Graph(NamedTuple):
    """`chances` has black's chance after each move. The other fields hold move numbers, which start at 1."""

    chances: Sequence[float]
    moments: Collection[int] = ()
    proved: Collection[int] = ()
    current: int | None = None

    @classmethod
    def of(cls, analysis: "Analysis", current: int | None = None) -> "Graph":
        from pente_core.study import practical_chance  # The streak starts without the engine.

        chances = []
        for review in analysis.moves:
            chance = practical_chance(review.played)
            chances.append(chance if review.player is Player.BLACK else 1 - chance)
        moments = {moment.number for moment in analysis.moments}
        return cls(chances, moments, {review.number for review in analysis.moves if review.played.win_in}, current)

    def heading(self, symbols: GraphSymbols) -> str:
        if self.proved:
            return _("Who stood better ({proved} is proved)").format(proved=symbols.proved)
        return _("Who stood better")

    def columns(self, width: int, widest_bar: int = _WIDEST_BAR) -> list[int]:
        """The move that each column shows. Where moves share a column, a marked one is chosen, or else the last."""
        count = len(self.chances)
        if count <= width:
            width = min(width, count * widest_bar)
            return [column * count // width + 1 for column in range(width)]
        shares = (range(column * count // width + 1, (column + 1) * count // width + 1) for column in range(width))
        return [max(share, key=lambda n: (n == self.current, n in self.moments, n)) for share in shares]

    def bars(self, columns: Sequence[int], side: Player, height: int, cells: str, margin: int = 0) -> list[str]:
        """One side's half of the graph, top row first.

        `cells` is the symbols' `rising` or `falling`. A won game's bar stops `margin` eighths of a row short.
        """
        tallest, eighths = 8 * height - margin, []
        for number in columns:
            lead = 2 * self.chances[number - 1] - 1
            eighths.append(math.ceil(tallest * (lead if side is Player.BLACK else -lead)))
        rows = ["".join(cells[min(max(each - 8 * row, 0), 8)] for each in eighths) for row in range(height)]
        return rows[::-1] if side is Player.BLACK else rows

    def axis(self, columns: Sequence[int], symbols: GraphSymbols) -> str:
        """The line below the bars, which marks the current move, the moves that mattered, and the proved ones."""
        line = [symbols.proved if number in self.proved else symbols.axis for number in columns]
        for number in set(self.moments).intersection(columns):
            line[columns.index(number)] = MOMENT
        if self.current in columns:
            line[len(columns) - 1 - columns[::-1].index(self.current)] = symbols.current
        return "".join(line)

    def ticks(self, columns: Sequence[int]) -> str:
        """Move numbers, to go below the axis."""
        count, line = len(self.chances), "1"
        wide_enough = (step for step in _TICK_STEPS if step * len(columns) / count >= _COLUMNS_BETWEEN_TICKS)
        step = next(wide_enough, _TICK_STEPS[-1])
        for number in range(step, count + 1, step):
            column = sum(shown < number for shown in columns)
            if len(line) < column <= len(columns) - len(str(number)):
                line = line.ljust(column) + str(number)
        return line


def graph_lines(graph: Graph, width: int, height: int = _HEIGHT) -> list[str]:
    """The graph as painted text, with `height` rows for each side. A game of one move has none."""
    if len(graph.chances) < 2:
        return []
    symbols, columns = BLOCKS if has_symbols() else LETTERS, graph.columns(width - 2)
    lines = wrap_text(graph.heading(symbols), width)
    for side, cells, named_row in ((Player.BLACK, symbols.rising, 0), (Player.WHITE, symbols.falling, height - 1)):
        for index, row in enumerate(graph.bars(columns, side, height, cells)):
            label = STONES[side] if index == named_row else " "
            lines.append(paint_side(f"{label} {row}".rstrip(), side))
    axis = graph.axis(columns, symbols).replace(MOMENT, paint(MOMENT, "red", bold=True))
    return [*lines, f"  {axis}", f"  {graph.ticks(columns)}"]
