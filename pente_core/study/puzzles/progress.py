"""The player's results at puzzles, and the puzzle that should come next."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from pente_core.errors import PenteError
from pente_core.game.database import DamageError, Database
from pente_core.study.puzzles.collection import TOP_GRADE, Puzzle

FILE_NAME = "puzzles.sqlite3"
VERSION = 1

Result = Literal["solved", "helped", "skipped", "failed"]

_SCHEMA = (
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        puzzle TEXT NOT NULL,
        grade INTEGER NOT NULL,
        result TEXT NOT NULL CHECK (result IN ('solved', 'helped', 'skipped', 'failed')),
        ended TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
    )""",
)
# The skill settles where two puzzles in three are solved.
_STEPS = {"solved": 0.35, "helped": 0.0, "skipped": 0.0, "failed": -0.7}


class Progress(NamedTuple):
    """`skill` is on the scale of grades. `last_tried` orders the puzzles that have been tried, by key."""

    skill: float
    solved: frozenset[str]
    last_tried: dict[str, int]

    def next_of(self, puzzles: Sequence[Puzzle]) -> Puzzle:
        """A new puzzle of the nearest grade. Once all are tried, unsolved ones return first, the oldest first."""
        return min(
            puzzles,
            key=lambda puzzle: (
                puzzle.key in self.solved,
                self.last_tried.get(puzzle.key, 0),
                abs(puzzle.grade - self.skill),
            ),
        )


class ProgressStore:
    """The attempts in a folder. `notify` hears of trouble that solving can go on through."""

    def __init__(self, folder: str | os.PathLike[str], notify: Callable[[PenteError], None]) -> None:
        self._database = Database(Path(folder, FILE_NAME), VERSION, _SCHEMA, notify)

    @property
    def is_saving(self) -> bool:
        """False once the folder has turned out to be read-only."""
        return self._database.is_saving

    def read(self) -> Progress:
        return self._database.read(_progress)

    def record(self, puzzle: Puzzle, result: Result) -> None:
        statement = "INSERT INTO attempts (puzzle, grade, result) VALUES (?, ?, ?)"
        self._database.write(lambda connection: connection.execute(statement, (puzzle.key, puzzle.grade, result)))


def _progress(connection: sqlite3.Connection) -> Progress:
    skill, solved, last_tried = 1.0, set(), {}
    rows = connection.execute("SELECT puzzle, grade, result FROM attempts ORDER BY id")
    for number, (key, grade, result) in enumerate(rows, 1):
        if not isinstance(grade, int) or result not in _STEPS:
            raise DamageError
        # Solving a much easier puzzle, or failing a much harder one, says nothing new.
        if (grade - skill) * (1 if result == "solved" else -1) >= -1:
            skill = min(max(skill + _STEPS[result], 1), TOP_GRADE)
        if result == "solved":
            solved.add(key)
        last_tried[key] = number
    return Progress(skill, frozenset(solved), last_tried)
