"""The board as styled text at one of four scales. The plain screen and the reports print the smallest."""

import functools
import itertools
from collections.abc import Mapping
from typing import NamedTuple

from pente_cli.render import STONES, Line, Mark, Piece, paint, paint_side, recent_marks
from pente_core import Board, DiagramStyle, Player, Point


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


class Picture(NamedTuple):
    """Each piece of a point has that point as its target."""

    board: Board
    scale: Scale
    symbols: DiagramStyle
    marks: Mapping[Point, Mark]
    pointer: Point | None = None

    @property
    def width(self) -> int:
        # At the smallest scale neighbours share a column, and the last point has one to itself.
        return self.board.rules.size * self.scale.across + 2 * self.scale.margin + (self.scale.across == 2)

    @property
    def height(self) -> int:
        """With the letters above. Those below are shown if there is room."""
        return self.board.rules.size * self.scale.down + 1

    def lines(self) -> list[Line]:
        size, scale, pointer = self.board.rules.size, self.scale, self.pointer
        rim, rows = Piece(scale.wood, " " * scale.margin), [[*cells] for cells in _empty_rows(size)]
        for point in filter(None, {*self.board, *self.marks, pointer}):
            cell = _Cell(point, size, self.board[point], self.marks.get(point), point == pointer)
            rows[point.row][point.column] = cell
        lit = pointer and pointer.column
        names = (_label(str(Point(column, 0))[0].center(scale.across), scale, column == lit) for column in range(size))
        letters = [rim, Piece(scale.wood, " " * (scale.across == 2)), *names, rim]
        return [letters, *(line for row in rows[::-1] for line in _row(tuple(row), scale, self.symbols)), letters]

    def sample(self, mark: Mark) -> Piece:
        """A mark as the legend shows it."""
        brackets = mark.brackets if self.scale.down == 1 else "  "
        return Piece(f"{self.scale.wood},{mark.name.lower()},sign", (_sign(mark, self.symbols) or " ").join(brackets))


def render_board(board: Board, marks: Mapping[Point, Mark] | None = None) -> list[str]:
    """The column letters, and then a painted line for each row. `marks` defaults to `recent_marks(board)`."""
    picture = Picture(board, SCALES[-1], DiagramStyle.PLAIN, recent_marks(board) if marks is None else marks)

    def painted(piece: Piece) -> str:
        _style, text, point = piece
        if not isinstance(point, Point) or text.isspace():
            return text
        stone, mark = board[point], picture.marks.get(point)
        if stone and text == STONES[stone] and mark is not Mark.LINE:
            return paint_side(text, stone)
        return paint(text, mark.colour, bold=True) if mark else paint(text, dim=True)

    return ["".join(map(painted, line)).rstrip() for line in picture.lines()[:-1]]


class _Cell(NamedTuple):
    """All that decides how one point of a board of this size looks."""

    point: Point
    size: int
    stone: Player | None = None
    mark: Mark | None = None
    is_pointed_at: bool = False

    @property
    def arms(self) -> tuple[bool, bool, bool, bool]:
        """Whether a line leaves it to the left, right, top and bottom."""
        (column, row), last = self.point, self.size - 1
        return column > 0, column < last, row < last, row > 0

    @property
    def brackets(self) -> str:
        return (self.mark and self.mark.brackets.strip()) or ("><" if self.is_pointed_at else "")

    def crossing(self, symbols: DiagramStyle) -> str:
        (column, row), (left, right, up, down) = self.point, self.arms
        last, inset = self.size - 1, 3 if self.size >= 12 else 2
        stars = (inset, last - inset, last / 2) if self.size >= 15 else (inset, last - inset) if self.size >= 9 else ()
        is_star = column == row == last / 2 or (column in stars and row in stars)
        return symbols.star if is_star else symbols.crossings[1 + up - down][1 + left - right]

    def ground(self, scale: Scale) -> str:
        return scale.wood + (f",{self.mark.name.lower()}" if self.mark else "") + ",pointed" * self.is_pointed_at

    def claim(self) -> tuple[bool, ...]:
        """The greater claim gets the column that two neighbours share."""
        return self.is_pointed_at, self.mark is Mark.LAST, bool(self.brackets), bool(self.mark)


# The lines of one point, as pieces of text that each follow their style.
_Drawing = list[list[tuple[str, str]]]


@functools.cache
def _empty_rows(size: int) -> list[list[_Cell]]:
    return [[_Cell(Point(column, row), size) for column in range(size)] for row in range(size)]


def _label(text: str, scale: Scale, is_lit: bool) -> Piece:
    return Piece(scale.wood + (",pointed,black" if is_lit else ",coordinate"), text)


@functools.lru_cache(maxsize=256)
def _row(cells: tuple[_Cell, ...], scale: Scale, symbols: DiagramStyle) -> list[Line]:
    """The lines of one row of points. Few rows change from one frame to the next."""
    draw, (across, down, margin) = (_small, _medium, _large)[scale.down - 1], scale
    drawings = {cell.point: draw(cell, cell.ground(scale), symbols) for cell in cells}
    number, is_lit = f"{cells[0].point.row + 1:2}", any(cell.is_pointed_at for cell in cells)
    numbers = _label(f" {number}".ljust(margin), scale, is_lit), _label(f"{number} ".rjust(margin), scale, is_lit)
    # In a board that is copied as text, this stroke tells `records` that the diagram goes on.
    rims = Piece(f"{scale.wood},unseen", symbols.up.rjust(margin)), Piece(scale.wood, " " * margin)
    lines = []
    for y in range(down):
        line = [Piece(*piece, point) for point, drawing in drawings.items() for piece in drawing[y]]
        left, right = numbers if y == down // 2 else rims
        lines.append([left, *(_overlapped(cells, line) if across == 2 else line), right])
    return lines


def _overlapped(cells: tuple[_Cell, ...], pieces: Line) -> Line:
    """Small points that share the column between them. A run with one mark reads `[X X X]`."""
    line = pieces[:3]
    for index, (before, cell) in enumerate(itertools.pairwise(cells), 1):
        left, middle, right = pieces[3 * index : 3 * index + 3]
        if cell.mark and cell.mark is before.mark:
            line[-1] = left._replace(text=" ")
        elif cell.claim() > before.claim():
            line[-1] = left
        line += [middle, right]
    return line


def _sign(mark: Mark | None, symbols: DiagramStyle) -> str:
    """What stands on an empty point that has this mark."""
    if mark is None or mark.brackets.strip():
        return ""
    if mark is Mark.BETTER and symbols is DiagramStyle.UNICODE:
        return "★"
    return getattr(symbols, mark.name.lower(), mark.empty)


def _small(cell: _Cell, ground: str, symbols: DiagramStyle) -> _Drawing:
    """A character with one on each side, for the grid or a mark's brackets."""
    sign = _sign(cell.mark, symbols)
    if cell.stone:
        middle = f"{ground},{cell.stone.name.lower()}", symbols.stones[cell.stone]
    else:
        middle = (f"{ground},sign", sign) if sign else (ground, cell.crossing(symbols))
    grid = [(ground, symbols.across if arm and not (cell.stone or sign) else " ") for arm in cell.arms[:2]]
    left, right = [(f"{ground},sign", bracket) for bracket in cell.brackets] or grid
    return [[left, middle, right]]


def _medium(cell: _Cell, ground: str, symbols: DiagramStyle) -> _Drawing:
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


def _large(cell: _Cell, ground: str, symbols: DiagramStyle) -> _Drawing:
    """Five columns by three rows, and a column that parts it from the next point."""
    left, right, up, down = cell.arms
    across = [symbols.across if arm else " " for arm in (left, right)]
    if cell.stone:
        ink = f"{ground},{cell.stone.name.lower()}"
        # The symbol is in the stone's own colour. It is there for a board that is copied as text.
        symbol = f"{ink},on-{cell.stone.name.lower()}", symbols.stones[cell.stone]
        rows = [[(ink, "▗▅▆▅▖")], [(ink, "██"), symbol, (ink, "██")], [(f"{ink} reverse", "▙▃▂▃▟")]]
    else:
        ((_left, middle, _right),) = _small(cell, ground, symbols)
        above, below = ([(ground, f"{symbols.up if arm else '':^5}")] for arm in (up, down))
        rows = [above, [(ground, across[0] * 2), middle, (ground, across[1] * 2)], below]
    return [[*row, (SCALES[0].wood, gap)] for row, gap in zip(rows, (" ", across[1], " "), strict=True)]
