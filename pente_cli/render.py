"""The board as lines of text. Every mark is a character, so it can be read without colour."""

import enum
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

import click

from pente_core import Board, DiagramStyle, Player, Point

_STYLE = DiagramStyle.PLAIN
_EMPTY = _STYLE.crossings[1][1]
STONES: dict[Player | None, str] = {side: _STYLE.stones[side] for side in Player} | {None: _EMPTY}
_STONE_COLOURS = {Player.BLACK: "cyan", Player.WHITE: "yellow"}
_GAP = "   "


class Mark(enum.Enum):
    """How a point stands out: the brackets round it, its symbol while it is empty, and its colour."""

    LAST = "()", _EMPTY, None
    LINE = "[]", _EMPTY, "green"
    CAPTURED = "  ", _STYLE.captured, "red"
    FOCUS = "{}", _EMPTY, "magenta"
    DANGER = "  ", _STYLE.danger, "red"
    CHANCE = "  ", _STYLE.chance, "green"
    FORBIDDEN = "  ", _STYLE.forbidden, None
    BEST = "  ", "1", "green"
    SECOND = "  ", "2", "green"
    THIRD = "  ", "3", "green"

    def __init__(self, brackets: str, empty: str, colour: str | None) -> None:
        self.brackets, self.empty, self.colour = brackets, empty, colour


def wants_colour() -> bool:
    """Whether standard output is a terminal that shows colour, and the user has not refused it."""
    return (
        bool(sys.stdout and sys.stdout.isatty()) and "NO_COLOR" not in os.environ and os.environ.get("TERM") != "dumb"
    )


def paint(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """The text in a style, or as it is where colour is not wanted."""
    is_styled = bool(colour or bold or dim) and wants_colour()
    return click.style(text, fg=colour, bold=bold or None, dim=dim or None) if is_styled else text


def paint_side(text: str, player: Player) -> str:
    """The text in the colour of this player's stones."""
    return paint(text, _STONE_COLOURS[player], bold=True)


def column_letter(column: int) -> str:
    return str(Point(column, 0))[0]


def marked(points: Iterable[Point], mark: Mark) -> dict[Point, Mark]:
    """One mark on each of these points. Join several with `|`."""
    return dict.fromkeys(points, mark)


def captures_of_last(board: Board, count: int) -> list[tuple[Point, ...]]:
    """What each of the last moves captured, oldest first."""
    replay = board.copy()
    undone = [replay.pop() for _ in range(min(count, len(board.moves)))]
    return [replay.push(move) for move in reversed(undone)]


def recent_marks(board: Board) -> dict[Point, Mark]:
    """The last move, the stones captured by the last move of each side, the winning line, and forbidden points."""
    emptied = (point for points in captures_of_last(board, 2) for point in points if board[point] is None)
    line = board.outcome.line if board.outcome else ()
    marks = marked(emptied, Mark.CAPTURED) | marked(board.moves[-1:], Mark.LAST) | marked(line, Mark.LINE)
    if board.rules.opening == "free" or board.outcome:
        return marks
    empty = {Point(column, row) for column in range(board.rules.size) for row in range(board.rules.size)} - set(board)
    return marked(empty - set(board.legal_moves()), Mark.FORBIDDEN) | marks


def render_board(board: Board, marks: Mapping[Point, Mark] | None = None) -> list[str]:
    """The column letters, and then a line for each row. `marks` defaults to `recent_marks(board)`."""
    marks = recent_marks(board) if marks is None else marks
    size = board.rules.size
    letters = "    " + " ".join(map(column_letter, range(size)))
    return [letters, *(f"{row + 1:3}{_row(board, row, marks)}{row + 1:2}" for row in reversed(range(size)))]


def beside(left: Sequence[str], right: Sequence[str]) -> list[str]:
    """Two blocks of lines, side by side."""
    width = max(map(_width, left), default=0)
    pairs = zip_longest(left, right, fillvalue="")
    return [(first + " " * (width - _width(first)) + _GAP + second).rstrip() for first, second in pairs]


def _width(line: str) -> int:
    return len(click.unstyle(line))


def _row(board: Board, row: int, marks: Mapping[Point, Mark]) -> str:
    points = [Point(column, row) for column in range(board.rules.size)]
    row_marks = [marks.get(point) for point in points]
    gaps = [_gap(left, right) for left, right in zip([None, *row_marks], [*row_marks, None], strict=True)]
    symbols = [_symbol(board[point], mark) for point, mark in zip(points, row_marks, strict=True)]
    return "".join(gap + symbol for gap, symbol in zip(gaps, [*symbols, ""], strict=True))


def _gap(left: Mark | None, right: Mark | None) -> str:
    """Neighbours share one gap: a run with the same mark reads `[X X X]`, and the last move keeps both brackets."""
    closing = left.brackets[1].strip() if left else ""
    opening = right.brackets[0].strip() if right else ""
    if closing and opening and left is right:
        return " "
    if opening and right is Mark.LAST:
        closing = ""
    owner = left if closing else right
    return paint(closing or opening, owner.colour, bold=True) if owner and (closing or opening) else " "


def _symbol(stone: Player | None, mark: Mark | None) -> str:
    if stone is not None:
        return paint(STONES[stone], "green", bold=True) if mark is Mark.LINE else paint_side(STONES[stone], stone)
    return paint(mark.empty, mark.colour, bold=True) if mark else paint(STONES[None], dim=True)
