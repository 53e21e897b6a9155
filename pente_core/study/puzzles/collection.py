"""The puzzle file: a line with its version, and then a JSON object for each puzzle."""

import functools
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from pente_core.errors import PenteError
from pente_core.rules import Board, Point
from pente_core.study.ideas import Idea

SHIPPED_PUZZLES = Path(__file__).with_name("puzzles.txt")
SHORTEST, LONGEST = 2, 7

_HEADER = "pente-puzzles 1"
_STORED = ("key", "position", "length", "grade", "ideas", "captures", "line")


@dataclass(frozen=True, order=True)
class Puzzle:
    """Black is to move and wins by its `length`-th move, as in `line`, and no quicker win was found.

    `key` is the same for all turned and mirrored copies, so progress outlives a new collection.
    `captures` says whether black takes a pair on the way. A shipped puzzle has a `number`, and one of the player's
    own has the `id` of its `round`.
    """

    TOP_GRADE: ClassVar[int] = 8

    key: str
    position: str
    length: int
    grade: int
    ideas: tuple[Idea, ...]
    captures: bool
    line: tuple[Point, ...]
    number: int | None = field(default=None, compare=False)
    round: int | None = field(default=None, compare=False)

    def board(self) -> Board:
        """A new board with the puzzle's position."""
        return Board.from_position(self.position)


def puzzle_file(puzzles: Iterable[Puzzle]) -> bytes:
    """The lowest grade comes first, and within a grade the least crowded board."""
    rows = (
        {name: getattr(puzzle, name) for name in _STORED}
        | {"ideas": [idea.value for idea in puzzle.ideas], "line": " ".join(map(str, puzzle.line))}
        for puzzle in sorted(puzzles, key=lambda each: (each.grade, sum(map(each.position.count, "XO")), each.key))
    )
    return "".join(f"{line}\n" for line in (_HEADER, *map(json.dumps, rows))).encode()


def read_puzzles(path: Path) -> tuple[Puzzle, ...]:
    try:
        header, *lines = path.read_text(encoding="utf-8").splitlines()
        if header != _HEADER:
            raise ValueError(header)
        return tuple(
            Puzzle(
                **row
                | {
                    "number": number,
                    "ideas": tuple(map(Idea, row["ideas"])),
                    "line": tuple(map(Point.parse, row["line"].split())),
                }
            )
            for number, row in enumerate(map(json.loads, lines), 1)
        )
    except (KeyError, TypeError, ValueError):
        raise PenteError("the puzzles in {path} are damaged: install pente-core again", path=path) from None


@functools.cache
def shipped_puzzles() -> tuple[Puzzle, ...]:
    """The collection, easiest first."""
    return read_puzzles(SHIPPED_PUZZLES)
