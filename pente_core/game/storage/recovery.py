"""Carrying the readable games of a damaged save over to a new one.

A round is kept if its moves can be played. Its other cells are worked out again where they are damaged.
"""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pente_core.errors import PenteError
from pente_core.game.levels import TOP_LEVEL
from pente_core.game.run_state import ends_run, result_of
from pente_core.game.storage.cells import board_in, count_in, level_in, now, seed_in, time_in
from pente_core.game.storage.practice import insert_practice, practice_in
from pente_core.game.storage.runs import reach_milestone
from pente_core.support.database import DamageError

Row = tuple[Any, ...]
Value = TypeVar("Value")


@dataclass
class _Run:
    seed: int
    started: str
    stored_wins: int | None
    tournament: int
    rounds: int = 0
    last_number: int = 0
    wins: int = 0
    is_over: bool = False


def recover(readable: Iterable[Row], fresh: sqlite3.Connection) -> PenteError:
    rows = list(readable)
    # The first version's runs and rounds lack their last column.
    _recover_streaks(_table(rows, 4, 5), _table(rows, 7, 8), fresh)
    for _, name in _table(rows, 2):
        reach_milestone(fresh, str(name))
    for row in _table(rows, 11):
        if _or(None, practice_in, row):
            insert_practice(fresh, row)
    rounds, games = fresh.execute("SELECT count(result), (SELECT count(result) FROM practice) FROM rounds").fetchone()
    if games:
        return PenteError("{rounds} of its rounds and {games} of its practice games", rounds=rounds, games=games)
    return PenteError("{rounds} of its rounds", rounds=rounds)


def _table(rows: Sequence[Row], *widths: int) -> list[Row]:
    """The rows of these widths, one for each id and in that order, padded to the widest."""
    by_id = {row[0]: (*row, None)[: max(widths)] for row in rows if len(row) in widths and 0 < row[0] < 2**32}
    return [by_id[row_id] for row_id in sorted(by_id)]


def _recover_streaks(run_rows: Sequence[Row], round_rows: Sequence[Row], fresh: sqlite3.Connection) -> None:
    runs = {
        run: _Run(_or(0, seed_in, seed), _time_or(now(), started), _or(None, count_in, wins), int(tournament == 1))
        for run, seed, started, wins, tournament in run_rows
    }
    run_id, open_rounds = min(runs, default=1), {}
    for round_id, run_cell, number, moves, result, level, ended, tournament in round_rows:
        run_id = _or(run_id, count_in, run_cell)
        run = runs.setdefault(run_id, _Run(0, _time_or(now(), ended), None, int(tournament == 1)))
        run.rounds += 1
        run.last_number = max(_or(0, count_in, number, 2**31), run.last_number + 1)
        board = _or(None, board_in, moves, run.tournament)
        if board is not None and board.outcome:
            result = result_of(board)
        elif board is not None and result != "resigned" and ended is None:
            result = None
        if result == "won":
            run.wins += 1
        run.is_over = ends_run(result)
        if result is None:
            open_rounds[run_id] = moves if board else ""
            run.last_number -= 1
        elif board and (board.outcome or result == "resigned"):
            level, ended = _or(min(run.last_number, TOP_LEVEL), level_in, level), _time_or(run.started, ended)
            cells = round_id, run_id, run.last_number, moves, result, level, ended, run.tournament
            fresh.execute("INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?)", cells)

    newest = {run.tournament: run_id for run_id, run in sorted(runs.items())}
    for run_id, run in runs.items():
        wins = run.wins if run.stored_wins is None else run.stored_wins
        fresh.execute(
            "INSERT INTO runs VALUES (?, ?, ?, ?, ?)", (run_id, str(run.seed), run.started, wins, run.tournament)
        )
        if newest[run.tournament] == run_id and run.rounds and not run.is_over:
            opened = run_id, run.last_number + 1, open_rounds.get(run_id, ""), run.tournament
            fresh.execute("INSERT INTO rounds (run, number, moves, tournament) VALUES (?, ?, ?, ?)", opened)


def _or(default: Value, read: Callable[..., Value], *cells: Any) -> Value:
    try:
        return read(*cells)
    except DamageError:
        return default


def _time_or(default: str, cell: Any) -> str:
    return cell if _or(None, time_in, cell) else default
