"""A game as its reader found it, before any move is checked on a board."""

from typing import NamedTuple

from pente_core.errors import PenteError
from pente_core.records.limits import DEEPEST_NESTING
from pente_core.records.record import UNKNOWN
from pente_core.records.sgf_syntax import Properties
from pente_core.rules import Player


class Line:
    """Moves in a row, as words. Comments, marks and SGF's other properties are kept by the number of moves before them.

    A variation replaces the move at its index, or follows the last. If it cannot be played, its `text` becomes a
    comment.
    """

    def __init__(self, depth: int = 0) -> None:
        self.depth = depth
        self.moves: list[str] = []
        self.comments: list[tuple[int, str]] = []
        self.marks: dict[int, str] = {}
        self.sgf_nodes: list[tuple[int, Properties]] = []
        self.variations: list[tuple[int, Line]] = []
        self.text: list[str] = []
        self.is_prose = False

    def add_comment(self, text: str) -> None:
        self.comments.append((len(self.moves), text))

    def as_comment(self) -> str:
        return f"({' '.join(self.text)})"


class Stones(NamedTuple):
    """A set-up position. `captured` counts the stones that each side took. What the text does not say is None."""

    black: list[str]
    white: list[str]
    captured: tuple[int, int] | None
    turn: Player | None
    likely_turn: Player = Player.BLACK


class Draft:
    """`size` and `game` are those that the format implies, and `problem` is the first fault that was found.

    `is_typed` is false where the format itself settles what the columns are called. With `may_drop_opening_rule`,
    moves that break the opening rule are played without it.
    """

    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.start: Stones | str | None = None
        self.size: int | None = None
        self.game = ""
        self.is_typed, self.may_drop_opening_rule = True, False
        self.line = Line()
        self.result = UNKNOWN
        self.problem: PenteError | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.tags or self.line.moves or self.start or self.problem or self.size)

    def branch(self, line: Line, index: int) -> Line:
        """Start a variation of one of the draft's lines."""
        variation = Line(line.depth + 1)
        variation.is_prose = line.is_prose
        if variation.depth <= DEEPEST_NESTING:
            line.variations.append((index, variation))
        elif not self.problem:
            self.problem = PenteError("brackets are nested deeper than the limit of {limit}", limit=DEEPEST_NESTING)
        return variation

    def close(self, variation: Line, line: Line) -> None:
        """End a variation of a line, whose own text must hold it in case that line cannot be played."""
        if line.depth and not self.problem:
            line.text.append(variation.as_comment())

    def note(self, line_number: int, problem: PenteError) -> None:
        self.problem = self.problem or PenteError("line {line}: {reason}", line=line_number, reason=problem)
