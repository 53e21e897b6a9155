"""A puzzle, the ideas that it turns on, and a file of puzzles: a line with its version, then a JSON object for each."""

import functools
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from pente_core.errors import PenteError
from pente_core.rules import Board, Point
from pente_core.study.ideas import Idea, Pattern, findings

WINS_FILE, DEFENCES_FILE = Path(__file__).with_name("puzzles.txt"), Path(__file__).with_name("defences.txt")
SHORTEST, LONGEST = 2, 7
# A key starts with the kind of its puzzle, except that a shipped win has no prefix.
DEFENCE, LESSON, OWN = "defence-", "lesson-", "own-"

_HEADER = "pente-puzzles 1"
_STORED = ("key", "position", "length", "grade", "ideas", "captures")
# The sharpest idea comes first. A move that only threatens a capture does not count.
_TAGS = {
    Idea.POISONED_BLOCK: (Pattern.POISONED_BLOCK,),
    Idea.CAPTURE_AS_DEFENCE: (Pattern.BREAKS_FOUR, Pattern.BREAKS_THREE),
    Idea.CAPTURE_BACKED_THREAT: (Pattern.REOPENS_FOUR,),
    Idea.TWO_RACES: (Pattern.THREATENS_FIFTH_PAIR, Pattern.TAKES_FIFTH_PAIR),
    Idea.LOOSE_PAIR: (Pattern.TAKES_PAIR, Pattern.TAKES_DIAGONAL_PAIR),
    Idea.DIAGONALS: (Pattern.DIAGONAL_FORK,),
}


@dataclass(frozen=True, order=True)
class Puzzle:
    """The side to move wins by its `length`-th move, as in `line`, and no quicker win was found.

    A puzzle with `answers` takes one move instead, and those are all the right ones. Its `line` and `length` are then
    the win that the other side threatens. In a lesson `length` may be 0, and `line` is then a lesser threat.

    `key` is the same for all turned and mirrored copies, so progress outlives a new collection.
    `captures` says whether the solver takes a pair. A shipped puzzle has a `number`, and black is to move in it.
    One of the player's own has the `id` of its `round`, or of its `practice_game`.
    """

    TOP_GRADE: ClassVar[int] = 8
    """The hardest grade. The easiest is 1."""

    key: str
    position: str
    length: int
    grade: int
    ideas: tuple[Idea, ...]
    captures: bool
    line: tuple[Point, ...]
    number: int | None = field(default=None, compare=False)
    round: int | None = field(default=None, compare=False)
    practice_game: int | None = field(default=None, compare=False)
    answers: tuple[Point, ...] = ()

    def __repr__(self) -> str:
        return f"Puzzle(key={self.key!r}, number={self.number}, length={self.length}, grade={self.grade})"

    def board(self) -> Board:
        """A new board with the puzzle's position."""
        return Board.from_position(self.position)


def points_in(text: str) -> tuple[Point, ...]:
    return tuple(map(Point.parse, text.split()))


def ideas_along(board: Board, line: tuple[Point, ...]) -> tuple[Idea, ...]:
    """The ideas of the winner's moves, and any poisoned block that the loser is driven to. The winner moves first."""
    winner, board, seen, poisoned = board.turn, board.copy(), set(), set()
    for move in line:
        found = findings(board, move)
        if board.turn is winner:
            seen |= {merit.pattern for merit in found if not merit.pattern.is_fault}
        else:
            poisoned |= {fault.stones for fault in found if fault.pattern is Pattern.POISONED_BLOCK}
        taken = set(board.push(move))
        if any(taken.issuperset(pair) for pair in poisoned):
            seen.add(Pattern.POISONED_BLOCK)
    return tuple(idea for idea, patterns in _TAGS.items() if seen.intersection(patterns))


def puzzle_file(puzzles: Iterable[Puzzle]) -> bytes:
    """The lowest grade comes first, and within a grade the least crowded board."""
    ordered = sorted(puzzles, key=lambda each: (each.grade, sum(map(each.position.count, "XO")), each.key))
    return "".join(f"{line}\n" for line in (_HEADER, *(json.dumps(_row(puzzle)) for puzzle in ordered))).encode()


def read_puzzles(path: Path) -> tuple[Puzzle, ...]:
    try:
        header, *lines = path.read_text(encoding="utf-8").splitlines()
        if header != _HEADER:
            raise ValueError(header)
        return tuple(_puzzle(json.loads(line), number) for number, line in enumerate(lines, 1))
    except (KeyError, TypeError, ValueError):
        raise PenteError("the puzzles in {path} are damaged: install pente-core again", path=path) from None


@functools.cache
def shipped_puzzles(*, defend: bool = False) -> tuple[Puzzle, ...]:
    """The wins or the defences, easiest first."""
    return read_puzzles(DEFENCES_FILE if defend else WINS_FILE)


def _row(puzzle: Puzzle) -> dict[str, object]:
    row = {name: getattr(puzzle, name) for name in _STORED}
    row |= {"ideas": [idea.value for idea in puzzle.ideas], "line": " ".join(map(str, puzzle.line))}
    if puzzle.answers:
        row["answers"] = " ".join(map(str, puzzle.answers))
    return row


def _puzzle(row: dict[str, Any], number: int) -> Puzzle:
    row |= {name: points_in(row.get(name, "")) for name in ("line", "answers")}
    row["ideas"] = tuple(map(Idea, row["ideas"]))
    return Puzzle(**row, number=number)
