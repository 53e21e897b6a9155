"""The player's results at puzzles and lessons, and which puzzle comes next.

Reading the results loads neither the engine nor the puzzles, so a home screen can show them at once.
"""

import datetime
import itertools
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pente_core.errors import PenteError, whole_number
from pente_core.game import Save
from pente_core.rules.replay import board_after, board_at
from pente_core.study.ideas import Idea
from pente_core.study.puzzles.collection import LESSON, LONGEST, OWN, Puzzle, ideas_along, points_in, shipped_puzzles
from pente_core.support.database import Database, OnTrouble, Row, Schema, Table

if TYPE_CHECKING:
    from pente_core.study.puzzles.attempt import Attempt

FILE_NAME = "puzzles.sqlite3"

_ATTEMPTS = """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        puzzle TEXT NOT NULL,
        grade INTEGER NOT NULL,
        result TEXT NOT NULL CHECK (result IN ('solved', 'helped', 'skipped', 'failed')),
        ended TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
    )"""
# The skill settles where two puzzles in three are solved.
_STEPS = {"solved": 0.35, "helped": 0.0, "skipped": 0.0, "failed": -0.7}
# A missed win that was not solved comes back on another day, or after this many other attempts.
_REST = 3
_GAMES_SEARCHED = 100
_WINS_BETWEEN_DEFENCES = 2
# A puzzle may be this far from the best grade, if that avoids the idea of one of the last few.
_GRADES_FOR_A_FRESH_IDEA, _IDEAS_REMEMBERED = 0.6, 4
_DAILY_GRADES = range(2, 7)


class PuzzleTotals(NamedTuple):
    """`tried` and `solved` count the `total` of one kind, and `grade` is the one that the player is set now."""

    total: int
    tried: int
    solved: int
    grade: int
    missed_wins_solved: int


class Results(NamedTuple):
    """`skill` is on the scale of grades. `last_tried` holds the number of each puzzle's last attempt, by its key."""

    skill: float
    solved: set[str]
    last_tried: dict[str, int]
    tried_today: set[str]


class Course:
    """The puzzles of the player whose save is in a folder. `on_trouble` is as for `SavedStreak`."""

    def __init__(self, folder: str | os.PathLike[str], on_trouble: OnTrouble | None = None) -> None:
        self._database, self._save = open_results(folder, on_trouble), Save(folder, on_trouble)

    @property
    def is_saving(self) -> bool:
        """Whether results reach the disk."""
        return self._database.is_saving

    @property
    def grade(self) -> int:
        """The grade that the player is set now. Only a first try at a shipped puzzle moves it."""
        return round(self._database.read(read_results).skill)

    def totals(self, *, defend: bool = False) -> PuzzleTotals:
        """How far the player has come with the wins, or with the defences."""
        results, keys = self._database.read(read_results), {puzzle.key for puzzle in shipped_puzzles(defend=defend)}
        own = sum(key.startswith(OWN) for key in results.solved)
        tried, solved = len(keys & results.last_tried.keys()), len(keys & results.solved)
        return PuzzleTotals(len(keys), tried, solved, round(results.skill), own)

    def numbered(self, number: int, *, defend: bool = False) -> Puzzle:
        """A shipped win, or a defence. Each kind is numbered from 1, the easiest first."""
        puzzles = shipped_puzzles(defend=defend)
        return puzzles[whole_number("number", number, 1, len(puzzles)) - 1]

    def next(self, idea: Idea | str | None = None, *, defend: bool | None = False) -> Puzzle:
        """A new win or defence near the player's grade. With `defend=None`, every third puzzle is a defence.

        Ideas take turns. Once all the puzzles are tried, unsolved ones return first, the oldest first.
        """
        skill, solved, last_tried, _ = self._database.read(read_results)
        everything = (*shipped_puzzles(), *shipped_puzzles(defend=True))
        puzzles = [each for each in everything if defend is None or bool(each.answers) == defend]
        puzzles = [each for each in puzzles if idea is None or any(idea in (tag, tag.value) for tag in each.ideas)]
        if not puzzles:
            raise PenteError("no puzzle has that idea")
        newest_first = sorted((each for each in everything if each.key in last_tried), key=lambda p: -last_tried[p.key])
        wins_in_a_row = sum(1 for _ in itertools.takewhile(lambda each: not each.answers, newest_first))
        is_defence_due = wins_in_a_row >= _WINS_BETWEEN_DEFENCES
        recent_ideas = [] if idea else [each.ideas[0] for each in newest_first[:_IDEAS_REMEMBERED]]

        def rank(puzzle: Puzzle) -> tuple[bool, int, bool, bool, float]:
            distance = abs(puzzle.grade - skill) + _GRADES_FOR_A_FRESH_IDEA * recent_ideas.count(puzzle.ideas[0])
            is_repeat, is_out_of_turn = puzzle.ideas[0] in recent_ideas[:1], bool(puzzle.answers) != is_defence_due
            return puzzle.key in solved, last_tried.get(puzzle.key, 0), is_repeat, is_out_of_turn, distance

        return min(puzzles, key=rank)

    def daily(self, day: datetime.date | None = None) -> Puzzle:
        """The puzzle of a day, by default today. It is the same for everybody."""
        puzzles = sorted(puzzle for puzzle in shipped_puzzles() if puzzle.grade in _DAILY_GRADES)
        return puzzles[(day or datetime.date.today()).toordinal() % len(puzzles)]

    def missed_win(self, *, cancel: threading.Event | None = None) -> Puzzle | None:
        """A proved win that the player missed in a recent game and has not solved since, or None if none is due.

        It may take a second for each game that is new to it. `cancel` is as for `Opponent.choose`.
        """
        _, solved, last_tried, tried_today = self._database.read(read_results)
        attempts = max(last_tried.values(), default=0)
        for puzzle in self._missed_wins(cancel):
            is_resting = puzzle.key in tried_today and attempts - last_tried[puzzle.key] < _REST
            if puzzle.key not in solved and not is_resting:
                return replace(puzzle, ideas=ideas_along(puzzle.board(), puzzle.line))
        return None

    def attempt(self, puzzle: Puzzle) -> "Attempt":
        """Start on a puzzle. Its result is saved as soon as it is certain."""
        from pente_core.study.puzzles.attempt import Attempt

        return Attempt(puzzle, lambda result: add_result(self._database, puzzle.key, puzzle.grade, result))

    def _missed_wins(self, cancel: threading.Event | None) -> Iterator[Puzzle]:
        from pente_core.engine.threads import raise_if_cancelled
        from pente_core.study.history import Notebook

        notebook = Notebook(self._database.path.parent)
        for game in itertools.islice(self._save.games(), _GAMES_SEARCHED):
            raise_if_cancelled(cancel)
            for missed in (each for each in notebook.notes_on(game).missed_wins if each.length <= LONGEST):
                start, line = board_at(game.board, missed.moves_before), points_in(missed.line)
                key = f"{OWN}{zlib.crc32(start.canonical()[0].position().encode()):08x}"
                captures = board_after(start, *line).captured(start.turn) > start.captured(start.turn)
                puzzle = Puzzle(key, start.position(), missed.length, missed.length, (), captures, line)
                yield replace(puzzle, practice_game=game.id) if game.is_practice else replace(puzzle, round=game.id)


def open_results(folder: str | os.PathLike[str], on_trouble: OnTrouble | None) -> Database:
    return Database(Path(folder, FILE_NAME), SCHEMA, on_trouble)


def read_results(connection: sqlite3.Connection) -> Results:
    skill, solved, last_tried, today, known = 1.0, set(), {}, set(), set()
    query = "SELECT *, date(ended, 'localtime') = date('now', 'localtime') FROM attempts ORDER BY id"
    for number, (_, key, grade, result, _, is_today) in enumerate(map(_sound, connection.execute(query)), 1):
        # Solving a much easier puzzle, or failing a much harder one, says nothing new. Nor does a second try.
        is_telling = grade >= skill - 1 if result == "solved" else grade <= skill + 1
        if is_telling and key not in known and not key.startswith((OWN, LESSON)):
            skill = min(max(skill + _STEPS[result], 1), Puzzle.TOP_GRADE)
        if result != "skipped":
            known.add(key)
        if result == "solved":
            solved.add(key)
        if is_today:
            today.add(key)
        last_tried[key] = number
    return Results(skill, solved, last_tried, today)


def add_result(database: Database, key: str, grade: int, result: str) -> None:
    statement = "INSERT INTO attempts (puzzle, grade, result) VALUES (?, ?, ?)"
    database.write(lambda connection: connection.execute(statement, (key, grade, result)))
    database.back_up()


def _sound(row: Row) -> Row:
    if not (isinstance(row[1], str) and isinstance(row[2], int) and row[3] in _STEPS):
        raise ValueError(row)
    return row


def _restored(fresh: sqlite3.Connection) -> PenteError:
    return PenteError("{count} of its puzzle results", count=fresh.total_changes)


SCHEMA = Schema(((_ATTEMPTS,),), (Table("attempts", _sound),), _restored)
