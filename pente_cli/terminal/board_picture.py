"""The board of the clickable screen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pente_cli.render import Mark, column_letter
from pente_cli.terminal import theme
from pente_cli.terminal.canvas import Area, Canvas, Piece
from pente_cli.terminal.theme import Symbols
from pente_core import Board, Player, Point

_LABEL_COLUMNS = 3
_POINTER_BRACKETS = "><"


class Scale(NamedTuple):
    """The columns and rows from one point to the next, and the shape of a stone that is larger than one character.

    The shape starts one row above its point. Unicode's partial blocks all stand on the bottom of their cell, so the
    last row is drawn with the colours swapped: its blocks are the wood below the stone.
    """

    across: int
    down: int
    stone: Sequence[str] = ()

    @property
    def rim(self) -> int:
        """The columns between the outermost points and the row numbers."""
        return max(self.across // 2, 1)

    def width(self, size: int) -> int:
        return (size - 1) * self.across + 1 + 2 * (self.rim + _LABEL_COLUMNS)

    def height(self, size: int) -> int:
        """With the letters above. Those below are drawn if there is room."""
        return size * self.down + 1


# The largest comes first.
SCALES = (
    Scale(6, 3, ("▂▅▆▅▂", "█████", "▆▃▂▃▆")),
    Scale(5, 2, ("▗▅▆▅▖", "▙▁ ▁▟")),
    Scale(4, 2, ("▃▄▃", "▁ ▁")),
    Scale(3, 1),
    Scale(2, 1),
)


def sample_of(mark: Mark, symbols: Symbols) -> Piece:
    """A mark as the legend shows it."""
    text = f"{mark.brackets[0]}{symbols.marks.get(mark, ' ')}{mark.brackets[1]}"
    return Piece(_style(theme.MARK_COLOURS[mark], theme.MARK_BACKGROUNDS.get(mark, theme.WOOD), bold=True), text)


def sample_stone(player: Player, symbols: Symbols) -> Piece:
    return Piece(_style(theme.STONE_COLOURS[player], bold=True), f" {symbols.stones[player]} ")


class BoardPicture:
    """Draws one board in an area that is at least as large as its scale needs."""

    def __init__(self, canvas: Canvas, area: Area, scale: Scale, symbols: Symbols, board: Board) -> None:
        self._canvas, self._area, self._scale, self._symbols, self._board = canvas, area, scale, symbols, board
        self._size = board.rules.size

    def draw(self, marks: Mapping[Point, Mark], pointer: Point | None) -> None:
        for y in range(self._area.top, self._area.bottom):
            self._canvas.write(self._area.left, y, " " * self._area.width, _style(theme.GRID))
        self._draw_grid()
        self._draw_labels(pointer)
        for point in self._board:
            self._draw_point(point, None)
        # Neighbours may share the column of a bracket, and the last move keeps both of its own.
        for point, mark in sorted(marks.items(), key=lambda item: item[1] is Mark.LAST):
            self._draw_point(point, mark)
        if self._scale.across == 2:
            self._join_brackets(marks)
        if pointer:
            self._draw_point(pointer, marks.get(pointer), is_pointed_at=True)

    def _join_brackets(self, marks: Mapping[Point, Mark]) -> None:
        """Neighbours with the same mark share one pair of brackets, as in `[X X X]`."""
        for point, mark in marks.items():
            if mark.brackets.strip() and marks.get(Point(point.column + 1, point.row)) is mark:
                x, y = self._place(point)
                self._canvas.write(x + 1, y, " ", self._canvas.cells[y][x][0])

    def _place(self, point: Point) -> tuple[int, int]:
        x = self._area.left + _LABEL_COLUMNS + self._scale.rim + point.column * self._scale.across
        return x, self._area.top + 1 + self._scale.down // 2 + (self._size - 1 - point.row) * self._scale.down

    def _draw_grid(self) -> None:
        (across, down, _stone), symbols, style = self._scale, self._symbols, _style(theme.GRID)
        for row in range(self._size):
            points = [Point(column, row) for column in range(self._size)]
            x, y = self._place(points[0])
            self._canvas.write(x, y, (symbols.across * (across - 1)).join(map(self._crossing, points)), style)
            for below in range(1, down if row else 0):
                self._canvas.write(x, y + below, (" " * (across - 1)).join(symbols.up * self._size), style)
            for column, point in enumerate(points):
                # On an even scale a point takes the spare column to its right, and the spare row above it.
                left, top = x + column * across - (across - 1) // 2, y - down // 2
                self._canvas.claim(Area(left, top, across, down), point)

    def _crossing(self, point: Point) -> str:
        last = self._size - 1
        inset = 3 if self._size >= 12 else 2
        is_centre = (point.column * 2, point.row * 2) == (last, last)
        lines = (inset, last - inset, last / 2) if self._size >= 15 else (inset, last - inset)
        if is_centre or (self._size >= 9 and point.column in lines and point.row in lines):
            return self._symbols.star
        top, middle, bottom = self._symbols.crossings
        row = {last: top, 0: bottom}.get(point.row, middle)
        return {0: row[0], last: row[-1]}.get(point.column, row[1])

    def _draw_labels(self, pointer: Point | None) -> None:
        area, usual, lit = self._area, _style(theme.LABEL), _style("#ffffff", theme.POINTER, bold=True)
        letter_rows = [area.top, area.bottom - 1] if area.height > self._scale.height(self._size) else [area.top]
        for index in range(self._size):
            x, y = self._place(Point(index, index))
            style = lit if pointer and pointer.column == index else usual
            for row in letter_rows:
                self._canvas.write(x, row, column_letter(index), style)
            style = lit if pointer and pointer.row == index else usual
            self._canvas.write(area.left + 1, y, f"{index + 1:2}", style)
            self._canvas.write(area.left + area.width - _LABEL_COLUMNS, y, f"{index + 1:<2}", style)

    def _draw_point(self, point: Point, mark: Mark | None, *, is_pointed_at: bool = False) -> None:
        (x, y), stone = self._place(point), self._board[point]
        ground = theme.MARK_BACKGROUNDS.get(mark, theme.WOOD) if mark else theme.WOOD
        ink, brackets = (theme.MARK_COLOURS[mark], mark.brackets.strip()) if mark else (theme.GRID, "")
        symbol = self._symbols.marks.get(mark) if mark else None
        ground = theme.LIT_WOOD if is_pointed_at else ground
        if is_pointed_at and not brackets:
            ink, brackets = theme.POINTER, _POINTER_BRACKETS
        if stone and self._scale.stone:
            self._draw_big_stone(x, y, stone, ground)
            ink, ground = theme.MARKS_ON_STONES[stone], theme.STONE_COLOURS[stone]
        elif stone:
            self._canvas.write(x, y, self._symbols.stones[stone], _style(theme.STONE_COLOURS[stone], ground, bold=True))
        else:
            own_ink = theme.MARK_COLOURS[mark] if mark else theme.GRID
            self._canvas.write(x, y, symbol or self._crossing(point), _style(own_ink, ground, bold=bool(symbol)))
        if brackets:
            self._canvas.write(x - 1, y, brackets[0], _style(ink, ground, bold=True))
            self._canvas.write(x + 1, y, brackets[1], _style(ink, ground, bold=True))
        elif stone or symbol:
            self._clear_grid_beside(x, y, ground)

    def _draw_big_stone(self, x: int, y: int, stone: Player, ground: str) -> None:
        shape, colour = self._scale.stone, theme.STONE_COLOURS[stone]
        left = x - len(shape[0]) // 2
        for row, text in enumerate(shape[:-1], y - 1):
            self._canvas.write(left, row, text, _style(colour, ground))
        self._canvas.write(left, y + len(shape) - 2, shape[-1], _style(ground, colour))
        # The symbol stays, so that a board that is copied as text can still be read.
        self._canvas.write(x, y, self._symbols.stones[stone], _style(theme.STONE_SHEENS[stone], colour))

    def _clear_grid_beside(self, x: int, y: int, ground: str) -> None:
        for beside in (x - 1, x + 1):
            if self._canvas.cells[y][beside][1] == self._symbols.across:
                self._canvas.write(beside, y, " ", _style(theme.GRID, ground))


def _style(ink: str, ground: str = theme.WOOD, *, bold: bool = False) -> str:
    # Some terminals draw bold black as grey.
    weight = " bold" if bold and ink != theme.STONE_COLOURS[Player.BLACK] else ""
    return f"fg:{ink} bg:{ground}{weight}"
