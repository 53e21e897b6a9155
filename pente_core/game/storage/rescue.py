"""Carrying the readable rounds of a damaged save over to a new one.

A round is kept if its moves can be played. Its other cells are worked out again where they are damaged.
"""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pente_core.game.levels import TOP_LEVEL
from pente_core.game.standing import ends_run, result_of
from pente_core.game.storage.cells import board_in, count_in, now, seed_in, time_in
from pente_core.support.database import DamageError
from pente_core.support.salvage import readable_rows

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


def rescue(damaged: sqlite3.Connection, fresh: sqlite3.Connection) -> None:
    runs = {
        run: _Run(_or(0, seed_in, seed), _time_or(now(), started), _or(None, count_in, wins), int(tournament == 1))
        for run, seed, started, wins, tournament in readable_rows(damaged, "runs", 5)
    }
    run_id, open_rounds = min(runs, default=1), {}
    for round_id, run_cell, number, moves, result, level, ended, tournament in readable_rows(damaged, "rounds", 8):
        run_id = _or(run_id, count_in, run_cell)
        run = runs.setdefault(run_id, _Run(0, _time_or(now(), ended), None, int(tournament == 1)))
        run.rounds += 1
        run.last_number = max(_or(0, count_in, number, 2**31), run.last_number + 1)
        board = _or(None, board_in, moves, run.tournament)
        if board is not None:
            result = result_of(board) or ("resigned" if result == "resigned" else None if ended is None else result)
        run.wins += result == "won"
        run.is_over = ends_run(result)
        if result is None:
            open_rounds[run_id] = moves if board else ""
            run.last_number -= 1
        elif board and (board.outcome or result == "resigned"):
            level = _or(min(run.last_number, TOP_LEVEL), count_in, level)
            cells = (
                round_id,
                run_id,
                run.last_number,
                moves,
                result,
                level,
                _time_or(run.started, ended),
                run.tournament,
            )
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
    for _, name in readable_rows(damaged, "milestones", 2):
        fresh.execute("INSERT OR IGNORE INTO milestones (name) VALUES (?)", (str(name),))


def _or(default: Value, read: Callable[..., Value], *cells: Any) -> Value:
    try:
        return read(*cells)
    except DamageError:
        return default


def _time_or(default: str, cell: Any) -> str:
    return cell if _or(None, time_in, cell) else default
