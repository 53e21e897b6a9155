"""The queries about one streak's runs. `tournament` says which of the two streaks is meant."""

import sqlite3
from typing import Any

from pente_core.errors import PenteError
from pente_core.game.run_state import Result, RunState, ends_run
from pente_core.game.storage.cells import board_with_result, count_in, now, seed_in
from pente_core.rules import Board
from pente_core.support.database import DamageError


class StaleError(PenteError):
    """Another process has moved the run on. Nothing was saved."""


def run_state_of(connection: sqlite3.Connection, tournament: bool) -> RunState | None:
    """The run under way, if there is one."""
    newest = _newest(connection, tournament)
    if newest is None or newest[-1] is not None:
        return None
    _, run, number, moves, _ = newest
    seed, wins = connection.execute("SELECT seed, wins FROM runs WHERE id = ?", (run,)).fetchone() or (None, None)
    return RunState(seed_in(seed), count_in(wins), count_in(number), board_with_result(moves, tournament, None).moves)


def best_finished(connection: sqlite3.Connection, tournament: bool) -> int:
    """The longest streak of a run that has ended."""
    newest = _newest(connection, tournament)
    open_run = newest[1] if newest and newest[-1] is None else None
    query = "SELECT wins FROM runs WHERE tournament = ? AND id IS NOT ? ORDER BY wins DESC LIMIT 1"
    best = connection.execute(query, (tournament, open_run)).fetchone()
    return count_in(best[0]) if best else 0


def won_boards(connection: sqlite3.Connection, tournament: bool, *, skipping: int) -> list[Board]:
    """The rounds that the player won, oldest first."""
    query = "SELECT moves FROM rounds WHERE result = 'won' AND tournament = ? ORDER BY id LIMIT -1 OFFSET ?"
    rows = connection.execute(query, (tournament, skipping))
    return [board_with_result(moves, tournament, "won") for (moves,) in rows]


def save_step(
    connection: sqlite3.Connection, before: RunState, board: Board, result: Result | None, level: int
) -> None:
    """Record a move or a resignation. Raise `StaleError` unless the save still stands at `before`."""
    tournament = board.rules.tournament
    saved = run_state_of(connection, tournament)
    # A save that was deleted or lost during play starts again from the run under way.
    if saved is None and (before == RunState(before.seed) or _newest(connection, tournament) is None):
        cells = str(before.seed), now(), before.wins, tournament
        started = connection.execute("INSERT INTO runs (seed, started, wins, tournament) VALUES (?, ?, ?, ?)", cells)
        _open_round(connection, started.lastrowid, before.number, tournament)
    elif saved != before:
        raise StaleError("the game has moved on in another terminal")
    round_id, run, *_ = _newest(connection, tournament)
    changed = connection.execute(
        "UPDATE rounds SET moves = ?, result = ?, level = ?, ended = ? WHERE id = ?",
        (" ".join(map(str, board.moves)), result, level, now() if result else None, round_id),
    )
    if changed.rowcount != 1:
        raise DamageError
    if result and not ends_run(result):
        after = before.after(board, result)
        connection.execute("UPDATE runs SET wins = ? WHERE id = ?", (after.wins, run))
        _open_round(connection, run, after.number, tournament)


def reach_milestone(connection: sqlite3.Connection, name: str) -> bool:
    """Whether this is the first time."""
    return connection.execute("INSERT OR IGNORE INTO milestones (name) VALUES (?)", (name,)).rowcount == 1


def _open_round(connection: sqlite3.Connection, run: int | None, number: int, tournament: bool) -> None:
    connection.execute("INSERT INTO rounds (run, number, tournament) VALUES (?, ?, ?)", (run, number, tournament))


def _newest(connection: sqlite3.Connection, tournament: bool) -> Any:
    query = "SELECT id, run, number, moves, result FROM rounds WHERE tournament = ? ORDER BY id DESC LIMIT 1"
    return connection.execute(query, (tournament,)).fetchone()
