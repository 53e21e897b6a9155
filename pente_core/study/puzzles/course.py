"""Which puzzle comes next, given what the player has solved and missed."""

import datetime
import itertools
import os
import threading
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pente_core.errors import PenteError, whole_number
from pente_core.game import PracticeGame, Round, Save
from pente_core.rules.replay import board_after, board_at
from pente_core.study.history import MissedWin, Notebook
from pente_core.study.ideas import Idea
from pente_core.study.puzzles.attempt import Attempt
from pente_core.study.puzzles.collection import LONGEST, OWN, Puzzle, points_in, shipped_puzzles
from pente_core.study.puzzles.results import FILE_NAME, SCHEMA, Result, add_result, read_results
from pente_core.study.puzzles.tagging import ideas_along
from pente_core.support.database import Database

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
        puzzles = [each for each in puzzles if idea is None or idea in _names(each.ideas)]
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
        for puzzle in self._missed_wins(cancel or threading.Event()):
            is_resting = puzzle.key in tried_today and attempts - last_tried[puzzle.key] < _REST
            if puzzle.key not in solved and not is_resting:
                return replace(puzzle, ideas=ideas_along(puzzle.board(), puzzle.line))
        return None

    def attempt(self, puzzle: Puzzle) -> Attempt:
        """Start on a puzzle. Its result is saved as soon as it is certain."""

        def record(result: Result) -> None:
            self._database.write(lambda connection: add_result(connection, puzzle, result))

        return Attempt(puzzle, record)

    def _missed_wins(self, cancel: threading.Event) -> Iterator[Puzzle]:
        for game in itertools.islice(self._save.games(), _GAMES_SEARCHED):
            if cancel.is_set():
                raise CancelledError
            for missed in self._notebook.notes_on(game).missed_wins:
                if missed.length <= LONGEST:
                    yield _own_puzzle(game, missed)


def _names(ideas: tuple[Idea, ...]) -> list[Idea | str]:
    return [*ideas, *(idea.value for idea in ideas)]


def _own_puzzle(game: Round | PracticeGame, missed: MissedWin) -> Puzzle:
    start, line = board_at(game.board, missed.moves_before), points_in(missed.line)
    key = f"{OWN}{zlib.crc32(start.canonical()[0].position().encode()):08x}"
    captures = board_after(start, *line).captured(start.turn) > start.captured(start.turn)
    puzzle = Puzzle(key, start.position(), missed.length, missed.length, (), captures, line)
    return replace(puzzle, round=game.id) if isinstance(game, Round) else replace(puzzle, practice_game=game.id)
