"""The board of the clickable screen, as styled text at one of four scales."""

import functools
import itertools
from collections.abc import Mapping
from typing import NamedTuple

from pente_cli.render import Mark, column_letter
from pente_cli.terminal.theme import Symbols
from pente_core import Board, DiagramStyle, Player, Point

# Pieces of text, each after its style.
Line = list[tuple[str, str]]


class Scale(NamedTuple):
    """The columns and the rows that each point takes, and the columns on each side for the row's number."""

    across: int
    down: int
    margin: int

    @property
    def wood(self) -> str:
        """A white stone of one character needs darker wood to stand out."""
        return "class:wood" if self.down == 1 else "class:wood,pale"


SCALES = (Scale(6, 3, 4), Scale(4, 2, 4), Scale(3, 1, 3), Scale(2, 1, 3))


class Cell(NamedTuple):
    """All that decides how one point looks. `arms` says whether a line leaves it to the left, right, top and bottom."""

    crossing: str
    arms: tuple[bool, bool, bool, bool]
    stone: Player | None = None
    mark: Mark | None = None
    is_pointed_at: bool = False


class Picture(NamedTuple):
    board: Board
    scale: Scale
    symbols: Symbols
    marks: Mapping[Point, Mark]
    pointer: Point | None

    @property
    def width(self) -> int:
        # At the smallest scale neighbours share a column, and the last point has one to itself.
        return self.board.rules.size * self.scale.across + 2 * self.scale.margin + (self.scale.across == 2)

    @property
    def height(self) -> int:
        """With the letters above. Those below are shown if there is room."""
        return self.board.rules.size * self.scale.down + 1

    def point_at(self, x: int, y: int) -> Point | None:
        size, (across, down, margin) = self.board.rules.size, self.scale
        column, row = (x - margin - (across == 2)) // across, size - 1 - (y - 1) // down
        return Point(column, row) if 0 <= column < size and 0 <= row < size else None

    def lines(self) -> list[Line]:
        size, (across, down, margin), wood = self.board.rules.size, self.scale, self.scale.wood
        lit_column, lit_row = self.pointer or (None, None)
        ink, rim = {False: f"{wood},coordinate", True: f"{wood},pointed,black"}, (wood, " " * margin)
        names = [(ink[column == lit_column], column_letter(column).center(across)) for column in range(size)]
        lines = [[rim, (wood, " " * (across == 2)), *names, rim]]
        grid = dict(_empty_cells(size, self.symbols.diagram))
        for point in grid.keys() & {*self.board, *self.marks, self.pointer}:
            grid[point] = Cell(*grid[point][:2], self.board[point], self.marks.get(point), point == self.pointer)
        for row in reversed(range(size)):
            cells = list(grid.values())[row * size : (row + 1) * size]
            parts = [_drawn(cell, self.scale, self.symbols) for cell in cells]
            numbers = (
                (ink[row == lit_row], f"{row + 1:3}".ljust(margin)),
                (ink[row == lit_row], f"{row + 1:<3}".rjust(margin)),
            )
            # In a board that is copied as text, this stroke tells `records` that the diagram goes on.
            rims = (f"{wood},unseen", self.symbols.diagram.up.rjust(margin)), rim
            for y in range(down):
                left, right = numbers if y == down // 2 else rims
                line = _overlapped(cells, parts) if across == 2 else (piece for part in parts for piece in part[y])
                lines.append([left, *line, right])
        return [*lines, lines[0]]

    def sample(self, mark: Mark) -> tuple[str, str]:
        """A mark as the legend shows it."""
        brackets = mark.brackets if self.scale.down == 1 else "  "
        return f"{self.scale.wood},{mark.name.lower()},sign", (_sign(mark, self.symbols) or " ").join(brackets)


@functools.cache
def _empty_cells(size: int, diagram: DiagramStyle) -> dict[Point, Cell]:
    cells, last, inset = {}, size - 1, 3 if size >= 12 else 2
    stars = (inset, last - inset, last / 2) if size >= 15 else (inset, last - inset) if size >= 9 else ()
    for row, column in itertools.product(range(size), repeat=2):
        left, right, up, down = arms = column > 0, column < last, row < last, row > 0
        is_star = column == row == last / 2 or (column in stars and row in stars)
        crossing = diagram.star if is_star else diagram.crossings[1 + up - down][1 + left - right]
        cells[Point(column, row)] = Cell(crossing, arms)
    return cells


def _sign(mark: Mark | None, symbols: Symbols) -> str:
    """What stands on an empty point that has this mark."""
    if mark is None or mark.brackets.strip():
        return ""
    if mark is Mark.BETTER and symbols.diagram is DiagramStyle.UNICODE:
        return symbols.star
    return getattr(symbols.diagram, mark.name.lower(), mark.empty)


@functools.cache
def _drawn(cell: Cell, scale: Scale, symbols: Symbols) -> list[Line]:
    ground = (
        scale.wood + (f",{cell.mark.name.lower()}" if cell.mark else "") + (",pointed" if cell.is_pointed_at else "")
    )
    return {1: _small, 2: _medium, 3: _large}[scale.down](cell, ground, symbols)


def _small(cell: Cell, ground: str, symbols: Symbols) -> list[Line]:
    """A character with one on each side, for the grid or a mark's brackets."""
    diagram, sign = symbols.diagram, _sign(cell.mark, symbols)
    brackets = (cell.mark and cell.mark.brackets.strip()) or ("><" if cell.is_pointed_at else "")
    if cell.stone:
        middle = f"{ground},{cell.stone.name.lower()}", diagram.stones[cell.stone]
    else:
        middle = (f"{ground},sign", sign) if sign else (ground, cell.crossing)
    grid = [(ground, diagram.across if arm and not (cell.stone or sign) else " ") for arm in cell.arms[:2]]
    left, right = [(f"{ground},sign", bracket) for bracket in brackets] or grid
    return [[left, middle, right]]


def _overlapped(cells: list[Cell], parts: list[list[Line]]) -> Line:
    """Small points that share the column between them. A run reads `[X X X]`, and the last move keeps its brackets."""
    line = parts[0][0][:]
    for before, cell, ((left, middle, right),) in zip(cells, cells[1:], parts[1:], strict=False):
        if cell.mark and cell.mark is before.mark:
            line[-1] = left[0], " "
        elif cell.mark is Mark.LAST or (cell.mark and not before.mark) or cell.is_pointed_at:
            line[-1] = left
        line += [middle, right]
    return line


def _medium(cell: Cell, ground: str, symbols: Symbols) -> list[Line]:
    """Four columns by two rows. The grid runs along the edges of characters, so that it crosses in the middle."""
    if cell.stone:
        # Unicode's partial blocks stand on the bottom of their cell, so the lower half is drawn in reverse.
        ink = f"{ground},{cell.stone.name.lower()}"
        # The two ways to draw it look alike, but tell the sides apart in a board that is copied as text.
        black, white = [(ink, "▝"), (f"{ink} reverse", "▂▂"), (ink, "▘")], [(f"{ink} reverse", "▙▂▂▟")]
        return [[(ink, "▗▆▆▖")], black if cell.stone is Player.BLACK else white]
    left, right, up, down = cell.arms
    to_left, to_right = (" underline" if arm else "" for arm in (left, right))
    sign = _sign(cell.mark, symbols)
    middle = (f"{ground},sign{to_right}", sign) if sign else (ground + to_right, " ")
    upper = [(ground + to_left, " ▕" if up else "  "), middle, (ground + to_right, " ")]
    return [upper, [(ground if down or cell.mark else f"{ground},unseen", " ▕  ")]]


def _large(cell: Cell, ground: str, symbols: Symbols) -> list[Line]:
    """Five columns by three rows, and a column that parts it from the next point."""
    diagram, (left, right, up, down) = symbols.diagram, cell.arms
    across = [diagram.across if arm else " " for arm in (left, right)]
    if cell.stone:
        ink = f"{ground},{cell.stone.name.lower()}"
        # The symbol is in the stone's own colour. It is there for a board that is copied as text.
        symbol = f"{ink},on-{cell.stone.name.lower()}", diagram.stones[cell.stone]
        rows = [[(ink, "▗▅▆▅▖")], [(ink, "██"), symbol, (ink, "██")], [(f"{ink} reverse", "▙▃▂▃▟")]]
    else:
        ((_left, middle, _right),) = _small(cell, ground, symbols)
        above, below = ([(ground, f"{diagram.up if arm else '':^5}")] for arm in (up, down))
        rows = [above, [(ground, across[0] * 2), middle, (ground, across[1] * 2)], below]
    return [[*row, (SCALES[0].wood, gap)] for row, gap in zip(rows, (" ", across[1], " "), strict=True)]
