"""The file of the player's results at puzzles and lessons."""

import sqlite3
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from pente_core.errors import PenteError
from pente_core.study.puzzles.collection import LESSON, OWN, Puzzle
from pente_core.support.database import DamageError
from pente_core.support.schema import Schema

FILE_NAME = "puzzles.sqlite3"

Result = Literal["solved", "helped", "skipped", "failed"]

_ATTEMPTS = """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        puzzle TEXT NOT NULL,
        grade INTEGER NOT NULL,
        result TEXT NOT NULL CHECK (result IN ('solved', 'helped', 'skipped', 'failed')),
        ended TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
    )"""
# The skill settles where two puzzles in three are solved.
_STEPS = {"solved": 0.35, "helped": 0.0, "skipped": 0.0, "failed": -0.7}


class Results(NamedTuple):
    """`skill` is on the scale of grades. `last_tried` holds the number of each puzzle's last attempt, by its key."""

    skill: float
    solved: frozenset[str]
    last_tried: dict[str, int]
    tried_today: frozenset[str]


def read_results(connection: sqlite3.Connection) -> Results:
    skill, solved, last_tried, today = 1.0, set(), {}, set()
    query = (
        "SELECT puzzle, grade, result, date(ended, 'localtime') = date('now', 'localtime') FROM attempts ORDER BY id"
    )
    for number, (key, grade, result, is_today) in enumerate(connection.execute(query), 1):
        if not _is_sound(key, grade, result):
            raise DamageError
        # Solving a much easier puzzle, or failing a much harder one, says nothing new.
        is_telling = grade >= skill - 1 if result == "solved" else grade <= skill + 1
        if is_telling and not key.startswith((OWN, LESSON)):
            skill = min(max(skill + _STEPS[result], 1), Puzzle.TOP_GRADE)
        if result == "solved":
            solved.add(key)
        if is_today:
            today.add(key)
        last_tried[key] = number
    return Results(skill, frozenset(solved), last_tried, frozenset(today))


def add_result(connection: sqlite3.Connection, puzzle: Puzzle, result: Result) -> None:
    statement = "INSERT INTO attempts (puzzle, grade, result) VALUES (?, ?, ?)"
    connection.execute(statement, (puzzle.key, puzzle.grade, result))


def _is_sound(key: object, grade: object, result: object) -> bool:
    return isinstance(key, str) and isinstance(grade, int) and result in _STEPS


def _recover(rows: Iterable[tuple[Any, ...]], fresh: sqlite3.Connection) -> PenteError:
    sound = {row[0]: (*row[:4], str(row[4])) for row in rows if len(row) == 5 and _is_sound(*row[1:4])}
    fresh.executemany("INSERT INTO attempts VALUES (?, ?, ?, ?, ?)", sound.values())
    return PenteError("{count} of its puzzle results", count=len(sound))


SCHEMA = Schema(((_ATTEMPTS,),), _recover)
