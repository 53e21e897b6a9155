"""The save: every run, and the moves of every round."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from pente_core.errors import PenteError
from pente_core.game.database import DamageError, Database
from pente_core.game.standing import Result, Standing, ends_run, result_of
from pente_core.rules import Board

FILE_NAME = "streak.sqlite3"
VERSION = 1

# Only the newest round can be without a result. Times are ISO 8601 in UTC. A seed is too wide for an INTEGER.
_SCHEMA = (
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY,
        seed TEXT NOT NULL,
        started TEXT NOT NULL,
        wins INTEGER NOT NULL
    )""",
    "CREATE INDEX runs_by_wins ON runs (wins)",
    """CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        run INTEGER NOT NULL REFERENCES runs,
        number INTEGER NOT NULL,
        moves TEXT NOT NULL DEFAULT '',
        result TEXT CHECK (result IN ('won', 'lost', 'resigned', 'drawn')),
        level INTEGER,
        ended TEXT,
        UNIQUE (run, number)
    )""",
)
_ROUNDS = "SELECT id, run, number, level, result, ended, moves FROM rounds WHERE result IS NOT NULL"
# A reader holds the file's lock for one batch at a time, so a slow one never stalls a game.
_BATCH = 500


class Round(NamedTuple):
    """A finished round. The player was black, `number` is its place in its run, and `ended` is in local time."""

    id: int
    run: int
    number: int
    level: int
    result: Result
    ended: datetime
    board: Board


class Run(NamedTuple):
    """A finished run, and the round that ended it."""

    wins: int
    last_round: Round


class Totals(NamedTuple):
    """Counts over the whole save. Only finished rounds and runs count, and a resigned round is lost."""

    best: int
    streak: int
    rounds: int
    won: int
    lost: int
    drawn: int
    runs: int


class StaleError(PenteError):
    """Another process has moved the run on. Nothing was saved."""


class Store:
    """The save in a folder. It needs no closing, and reading creates nothing.

    `notify` hears of a damaged save that was moved aside, and of a folder that cannot be written.
    """

    def __init__(self, folder: str | os.PathLike[str], notify: Callable[[PenteError], None]) -> None:
        self._database = Database(Path(folder, FILE_NAME), VERSION, _SCHEMA, notify)
        self._is_checked = False

    @property
    def is_saving(self) -> bool:
        """False once the folder has turned out to be read-only."""
        return self._database.is_saving

    def last_round(self) -> Round | None:
        """The round that finished last."""
        return next(iter(self._rounds("ORDER BY id DESC LIMIT 1")), None)

    def last_lost_round(self) -> Round | None:
        """The last round that the player lost or resigned."""
        return next(iter(self._rounds("AND result IN ('lost', 'resigned') ORDER BY id DESC LIMIT 1")), None)

    def rounds(self, *, result: Result | None = None, newest_first: bool = False) -> Iterator[Round]:
        """The finished rounds, or those with one result, read as they are needed."""
        beyond, order, last_id = ("<", "DESC", 2**63 - 1) if newest_first else (">", "ASC", 0)
        clause = f"AND result = coalesce(?, result) AND id {beyond} ? ORDER BY id {order} LIMIT {_BATCH}"
        while batch := self._rounds(clause, result, last_id):
            yield from batch
            last_id = batch[-1].id

    def recent_runs(self, count: int) -> list[Run]:
        """The last finished runs, newest first."""

        def work(connection: sqlite3.Connection) -> list[Run]:
            query = f"{_ROUNDS} AND result IN ('lost', 'resigned') ORDER BY id DESC LIMIT ?"
            rounds = map(_round, connection.execute(query, (count,)).fetchall())
            return [Run(_run(connection, last.run)[1], last) for last in rounds]

        return self._database.read(work)

    def best_finished(self) -> int:
        """The longest streak of a run that has ended."""
        return self._database.read(_best_finished)

    def totals(self) -> Totals:
        """The best streak, the current one, and the rounds by result."""

        def work(connection: sqlite3.Connection) -> Totals:
            counts = dict(connection.execute("SELECT result, count(*) FROM rounds GROUP BY result"))
            won, drawn = counts.get("won", 0), counts.get("drawn", 0)
            lost = counts.get("lost", 0) + counts.get("resigned", 0)
            standing = _standing(connection)
            streak = standing.wins if standing else 0
            return Totals(max(_best_finished(connection), streak), streak, won + lost + drawn, won, lost, drawn, lost)

        self._check_once()
        return self._database.read(work)

    def resume(self) -> Standing | None:
        """Get ready to save, and return the run under way if there is one."""
        return self._database.write(_standing)

    def save(self, before: Standing, board: Board, result: Result | None, level: int) -> None:
        """Record a move or a resignation. Raise `StaleError` unless the save still stands at `before`."""

        def work(connection: sqlite3.Connection) -> None:
            saved = _standing(connection)
            # A save that was deleted or moved aside during play starts again from the run under way.
            if saved is None and (before == Standing(before.seed) or _newest(connection) is None):
                _start_run(connection, before)
            elif saved != before:
                raise StaleError("the game has moved on in another terminal")
            round_id, run = connection.execute("SELECT id, run FROM rounds ORDER BY id DESC LIMIT 1").fetchone()
            connection.execute(
                "UPDATE rounds SET moves = ?, result = ?, level = ?, ended = ? WHERE id = ?",
                (" ".join(map(str, board.moves)), result, level, _now() if result else None, round_id),
            )
            if result and not ends_run(result):
                after = before.after(board, result)
                connection.execute("UPDATE runs SET wins = ? WHERE id = ?", (after.wins, run))
                connection.execute("INSERT INTO rounds (run, number) VALUES (?, ?)", (run, after.number))

        self._check_once()
        self._database.write(work)

    def _check_once(self) -> None:
        """Put off until the first move, so that a large save starts as quickly as none."""
        if not self._is_checked:
            self._database.check()
            self._is_checked = True

    def _rounds(self, clause: str, *values: object) -> list[Round]:
        query = f"{_ROUNDS} {clause}"
        return self._database.read(lambda connection: list(map(_round, connection.execute(query, values).fetchall())))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _start_run(connection: sqlite3.Connection, standing: Standing) -> None:
    values = str(standing.seed), _now(), standing.wins
    run = connection.execute("INSERT INTO runs (seed, started, wins) VALUES (?, ?, ?)", values).lastrowid
    connection.execute("INSERT INTO rounds (run, number) VALUES (?, ?)", (run, standing.number))


def _newest(connection: sqlite3.Connection) -> Any:
    return connection.execute("SELECT run, number, moves, result FROM rounds ORDER BY id DESC LIMIT 1").fetchone()


def _standing(connection: sqlite3.Connection) -> Standing | None:
    newest = _newest(connection)
    if newest is None or newest[-1] is not None:
        return None
    run, number, moves, _ = newest
    return Standing(*_run(connection, run), _count(number), _board(moves, None).moves)


def _run(connection: sqlite3.Connection, run: int) -> tuple[int, int]:
    """A run's seed and wins."""
    try:
        seed, wins = connection.execute("SELECT seed, wins FROM runs WHERE id = ?", (run,)).fetchone()
        return _count(int(seed), 2**64), _count(wins)
    except (TypeError, ValueError):
        raise DamageError from None


def _best_finished(connection: sqlite3.Connection) -> int:
    open_run = "SELECT CASE WHEN result IS NULL THEN run END FROM rounds ORDER BY id DESC LIMIT 1"
    best = connection.execute(f"SELECT wins FROM runs WHERE id IS NOT ({open_run}) ORDER BY wins DESC").fetchone()
    return _count(best[0]) if best else 0


def _round(row: Any) -> Round:
    round_id, run, number, level, result, ended, moves = row
    try:
        time = datetime.fromisoformat(ended).astimezone()
    except (TypeError, ValueError, OverflowError):
        raise DamageError from None
    return Round(round_id, _count(run), _count(number), _count(level), result, time, _board(moves, result))


def _board(moves: object, result: object) -> Board:
    if not isinstance(moves, str):
        raise DamageError
    try:
        board = Board(moves)
    except PenteError:
        raise DamageError from None
    if result_of(board) != (None if result == "resigned" else result):
        raise DamageError
    return board


def _count(value: object, limit: int = 2**32) -> int:
    if not isinstance(value, int) or not 0 <= value < limit:
        raise DamageError
    return value
