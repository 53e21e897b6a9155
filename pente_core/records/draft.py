"""A game as its reader found it, before any move is checked on a board."""

from typing import NamedTuple

from pente_core.errors import PenteError
from pente_core.records.limits import DEEPEST_NESTING
from pente_core.records.record import UNKNOWN
from pente_core.rules import Player


class Line:
    """Moves in a row, as words. Comments and marks are kept by the number of moves that come before them.

    A variation replaces the move at its index. If it cannot be played, its `text` is kept as a comment.
    """

    def __init__(self, depth: int = 0) -> None:
        if depth > DEEPEST_NESTING:
            raise PenteError("brackets are nested deeper than the limit of {limit}", limit=DEEPEST_NESTING)
        self.depth = depth
        self.moves: list[str] = []
        self.comments: list[tuple[int, str]] = []
        self.marks: dict[int, str] = {}
        self.variations: list[tuple[int, Line]] = []
        self.text: list[str] = []
        self.is_prose = False

    def add_comment(self, text: str) -> None:
        self.comments.append((len(self.moves), text))

    def branch(self, index: int) -> "Line":
        self.variations.append((index, Line(self.depth + 1)))
        return self.variations[-1][1]


class Stones(NamedTuple):
    """A set-up position. `captured` counts the stones that each side took. What the text does not say is None."""

    black: list[str]
    white: list[str]
    captured: tuple[int, int] | None
    turn: Player | None
    likely_turn: Player = Player.BLACK


class Draft:
    """`size` and `game` are those that the format implies, and `problem` is the first fault that was found."""

    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.start: Stones | str | None = None
        self.size: int | None = None
        self.game = ""
        self.line = Line()
        self.result = UNKNOWN
        self.problem: PenteError | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.tags or self.line.moves or self.start or self.problem or self.size)

    def note(self, line_number: int, problem: PenteError) -> None:
        self.problem = self.problem or PenteError("line {line}: {reason}", line=line_number, reason=problem)
