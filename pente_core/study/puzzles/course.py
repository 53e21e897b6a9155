"""Which puzzle comes next, given what the player has solved and missed."""

import datetime
import itertools
import os
import threading
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from pathlib import Path
from typing import NamedTuple

from pente_core.errors import PenteError, whole_number
from pente_core.game import Round, Save
from pente_core.rules import Board, Player, Point
from pente_core.study.history import MissedWin, Notebook
from pente_core.study.ideas import Idea
from pente_core.study.puzzles.attempt import Attempt
from pente_core.study.puzzles.collection import LONGEST, Puzzle, shipped_puzzles
from pente_core.study.puzzles.results import FILE_NAME, OWN, SCHEMA, Result, add_result, read_results
from pente_core.support.database import Database

# A missed win that was not solved comes back on another day, or after this many other attempts.
_REST = 3
_ROUNDS_SEARCHED = 100
_DAILY_GRADES = range(2, 7)


class PuzzleTotals(NamedTuple):
    """`tried` and `solved` count the `total` shipped puzzles, and `grade` is the one that the player is set now."""

    total: int
    tried: int
    solved: int
    grade: int
    missed_wins_solved: int


class Course:
    """The puzzles of the player whose save is in a folder. `on_trouble` is as for `SavedStreak`."""

    def __init__(
        self, folder: str | os.PathLike[str], on_trouble: Callable[[PenteError], object] | None = None
    ) -> None:
        self._database = Database(Path(folder, FILE_NAME), SCHEMA, on_trouble)
        self._save, self._notebook = Save(folder, on_trouble), Notebook(folder)

    @property
    def is_saving(self) -> bool:
        """Whether results reach the disk."""
        return self._database.is_saving

    def totals(self) -> PuzzleTotals:
        """How far the player has come."""
        results, keys = self._database.read(read_results), {puzzle.key for puzzle in shipped_puzzles()}
        own = sum(key.startswith(OWN) for key in results.solved)
        tried, solved = len(keys & results.last_tried.keys()), len(keys & results.solved)
        return PuzzleTotals(len(keys), tried, solved, round(results.skill), own)

    def numbered(self, number: int) -> Puzzle:
        """A shipped puzzle. They are numbered from 1, the easiest first."""
        return shipped_puzzles()[whole_number("number", number, 1, len(shipped_puzzles())) - 1]

    def next(self, idea: Idea | str | None = None) -> Puzzle:
        """A new puzzle of the player's grade. Once all are tried, unsolved ones return first, the oldest first."""
        skill, solved, last_tried, _ = self._database.read(read_results)
        puzzles = [puzzle for puzzle in shipped_puzzles() if idea is None or idea in _names(puzzle.ideas)]
        if not puzzles:
            raise PenteError("no puzzle has that idea")
        return min(puzzles, key=lambda each: (each.key in solved, last_tried.get(each.key, 0), abs(each.grade - skill)))

    def daily(self, day: datetime.date | None = None) -> Puzzle:
        """The puzzle of a day, by default today. It is the same for everybody."""
        puzzles = sorted(puzzle for puzzle in shipped_puzzles() if puzzle.grade in _DAILY_GRADES)
        return puzzles[(day or datetime.date.today()).toordinal() % len(puzzles)]

    def missed_win(self, *, cancel: threading.Event | None = None) -> Puzzle | None:
        """A proved win that the player missed in a recent round and has not solved since, or None if none is due.

        It may take a second for each round that is new to it. `cancel` is as for `Opponent.choose`.
        """
        _, solved, last_tried, tried_today = self._database.read(read_results)
        attempts = max(last_tried.values(), default=0)
        for puzzle in self._missed_wins(cancel or threading.Event()):
            is_resting = puzzle.key in tried_today and attempts - last_tried[puzzle.key] < _REST
            if puzzle.key not in solved and not is_resting:
                return puzzle
        return None

    def attempt(self, puzzle: Puzzle) -> Attempt:
        """Start on a puzzle. Its result is saved as soon as it is certain."""

        def record(result: Result) -> None:
            self._database.write(lambda connection: add_result(connection, puzzle, result))

        return Attempt(puzzle, record)

    def _missed_wins(self, cancel: threading.Event) -> Iterator[Puzzle]:
        for finished in itertools.islice(self._save.rounds(newest_first=True), _ROUNDS_SEARCHED):
            if cancel.is_set():
                raise CancelledError
            for missed in self._notebook.notes_on(finished).missed_wins:
                if missed.length <= LONGEST:
                    yield _own_puzzle(finished, missed)


def _names(ideas: tuple[Idea, ...]) -> list[Idea | str]:
    return [*ideas, *(idea.value for idea in ideas)]


def _own_puzzle(finished: Round, missed: MissedWin) -> Puzzle:
    moves, line = finished.board.moves[: missed.moves_before], tuple(map(Point.parse, missed.line.split()))
    start, end = Board(moves, finished.board.rules), Board(moves + line, finished.board.rules)
    key = f"{OWN}{zlib.crc32(start.canonical()[0].position().encode()):08x}"
    captures = end.pairs(Player.BLACK) > start.pairs(Player.BLACK)
    return Puzzle(key, start.position(), missed.length, missed.length, (), captures, line, round=finished.id)
