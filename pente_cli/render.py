"""Text for a terminal: its tones and colours, the room that it takes, and the marks on a board."""

import enum
import os
import re
import sys
import textwrap
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import click

from pente_cli.i18n import _
from pente_core import Board, DiagramStyle, Player, Point

_STYLE = DiagramStyle.PLAIN
_EMPTY = _STYLE.crossings[1][1]
STONES: dict[Player | None, str] = {side: _STYLE.stones[side] for side in Player} | {None: _EMPTY}
# Of the 16 colours, few are plain to see on both a dark and a light theme.
_STONE_COLOURS = {Player.BLACK: None, Player.WHITE: "magenta"}
_SPACE_BETWEEN_STONES = re.compile(r"(?<=\b[XO]) (?=[XO]\b)")
_BEYOND_LATIN = re.compile(r"[^\0-\xff]")
_NO_BREAK_SPACE = "\xa0"


class Tone(enum.Enum):
    PLAIN = enum.auto()
    STRONG = enum.auto()
    GOOD = enum.auto()
    BAD = enum.auto()
    RECORD = enum.auto()


class Text(NamedTuple):
    words: str
    tone: Tone = Tone.PLAIN


# What a click chooses: a point, or a line to type.
Target = Point | str | None


class Piece(NamedTuple):
    """Some text in one of prompt_toolkit's styles."""

    style: str
    text: str
    target: Target = None


Line = list[Piece]


class Look(NamedTuple):
    """Where the words are read. A person can be asked questions at a terminal, but a script on a pipe cannot."""

    is_terminal: bool = False
    has_mouse: bool = False
    has_round_stones: bool = False

    def name(self, player: Player) -> str:
        """A side in a sentence: `Black`, or `X` where the stones are letters.

        Portuguese has `pretas` or `pretas (X)`, so its sentences supply the article and a plural verb.
        """
        if self.has_round_stones:
            return _("Black") if player is Player.BLACK else _("White")
        return _("X") if player is Player.BLACK else _("O")

    def label(self, player: Player) -> str:
        """A side on its own, as beside a counter."""
        return self.name(player).capitalize() if self.has_round_stones else STONES[player]


def width_of(text: str) -> int:
    """The columns that text without colours takes on a terminal: `王` takes two, and a combining accent none."""
    return len(text) if text.isascii() else sum(map(_letter_width, text))


def cut(text: str, columns: int) -> str:
    """The text, or its start and `...` if it is wider than this."""
    if width_of(text) <= columns:
        return text
    text = text[:columns]
    while text and width_of(text) > columns - 3:
        text = text[:-1]
    return f"{text}..."[:columns]


def padded(text: str, columns: int) -> str:
    """The text at exactly this width."""
    text = cut(text, columns)
    return text + " " * (columns - width_of(text))


def wrap_text(text: str, columns: int, indent: str = "") -> list[str]:
    """Lines of at most this width. `indent` goes before all but the first. A row such as `X O O X` stays whole."""
    text = _SPACE_BETWEEN_STONES.sub(_NO_BREAK_SPACE, text)
    # textwrap counts characters, so each wide one gets a filler. A break between the two needs a spare column.
    filled = _BEYOND_LATIN.sub(lambda found: found[0].ljust(_letter_width(found[0]), "\0"), text)
    room = columns if filled == text else columns - 1
    lines = textwrap.wrap(filled, max(room, len(indent) + 1), subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace("\0", "").replace(_NO_BREAK_SPACE, " ") for line in lines if line.strip("\0 ")]


def _letter_width(letter: str) -> int:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1


class Mark(enum.Enum):
    """How a point stands out: the brackets round it, its symbol while it is empty, and its colour."""

    LAST = "()", _EMPTY, None
    LINE = "[]", _EMPTY, "green"
    CAPTURED = "  ", _STYLE.captured, "red"
    FOCUS = "{}", _EMPTY, "cyan"
    DANGER = "  ", _STYLE.danger, "red"
    CHANCE = "  ", _STYLE.chance, "green"
    FORBIDDEN = "  ", _STYLE.forbidden, None
    PLAYED = "  ", "?", "red"
    BETTER = "  ", "$", "green"
    BEST = "  ", "1", "green"
    SECOND = "  ", "2", "green"
    THIRD = "  ", "3", "green"

    def __init__(self, brackets: str, empty: str, colour: str | None) -> None:
        self.brackets, self.empty, self.colour = brackets, empty, colour


def wants_colour() -> bool:
    """Whether standard output is a terminal that shows colour, and the user has not refused it."""
    return (
        bool(sys.stdout and sys.stdout.isatty()) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def paint(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """The text in a style, or as it is where colour is not wanted."""
    is_styled = bool(colour or bold or dim) and wants_colour()
    return click.style(text, fg=colour, bold=bold or None, dim=dim or None) if is_styled else text


def paint_side(text: str, player: Player) -> str:
    """The text in the colour of this player's stones."""
    return paint(text, _STONE_COLOURS[player], bold=True)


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
