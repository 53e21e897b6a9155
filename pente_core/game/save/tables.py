"""The save's tables in each of their versions, and what their rows mean.

Each reader raises `ValueError` or the like for a value that this program never writes.
"""

import functools
import os
import re
import sqlite3
from datetime import datetime
from pathlib import Path
from typing import Any

from pente_core.errors import PenteError, whole_number
from pente_core.game.ai.levels import TOP_LEVEL
from pente_core.game.finished import PracticeGame, Round, result_of
from pente_core.game.practice import OPENING_STONES, Swap
from pente_core.game.rating import RatingHistory, opposition_from
from pente_core.game.streak import RunState
from pente_core.rules import Board, Player, Rules
from pente_core.rules.replay import board_after
from pente_core.support.database import Database, OnTrouble, Row, Schema, Table

FILE_NAME = "streak.sqlite3"

# Only the newest round of a streak can be without a result. Times are ISO 8601 in UTC.
# A seed is too wide for an INTEGER.
_FIRST_TABLES = (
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
# A second streak under the tournament rule, and the things that a player is told only once.
_SECOND_STREAK = (
    "ALTER TABLE runs ADD COLUMN tournament INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE rounds ADD COLUMN tournament INTEGER NOT NULL DEFAULT 0",
    "CREATE TABLE milestones (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
)
# Only one game is without a result. `level` is null for two people, and `colour` is the person's.
_PRACTICE_TABLE = """CREATE TABLE practice (
        id INTEGER PRIMARY KEY,
        position TEXT NOT NULL,
        moves TEXT NOT NULL,
        given INTEGER NOT NULL,
        colour TEXT NOT NULL,
        level INTEGER,
        helped INTEGER NOT NULL,
        result TEXT CHECK (result IN ({results})),
        ended TEXT,
        seed TEXT NOT NULL,
        swap TEXT NOT NULL
    )"""
_PRACTICE = (_PRACTICE_TABLE.format(results="'won', 'lost', 'drawn'"),)
# SQLite cannot change a CHECK in place. `conceded` is the time of help that came when the game was already lost.
_GIVING_UP = (
    "ALTER TABLE practice RENAME TO old_practice",
    _PRACTICE_TABLE.format(results="'won', 'lost', 'drawn', 'resigned', 'left'"),
    "INSERT INTO practice SELECT * FROM old_practice",
    "DROP TABLE old_practice",
    "ALTER TABLE practice ADD COLUMN conceded TEXT",
)

_RULES = {0: Rules(), 1: Rules(tournament=True)}
_SCORES = {"won": 1.0, "drawn": 0.5, "lost": 0.0, "resigned": 0.0}
# A game counts from the player's second move: a resignation before that says nothing of their strength.
_RATED = """
    SELECT level, result, 'black', tournament, NULL, run, ended, 0 AS is_practice, id FROM rounds
        WHERE result IS NOT NULL AND moves LIKE '% % %'
    UNION ALL
    SELECT level, CASE WHEN conceded IS NULL THEN result ELSE 'lost' END, colour, NULL, position, NULL,
            coalesce(conceded, ended), 1, id FROM practice
        WHERE level IS NOT NULL AND NOT given AND (conceded IS NOT NULL OR NOT helped AND result != 'left'
            AND moves LIKE CASE colour WHEN 'black' THEN '% % %' ELSE '% % % %' END)
    ORDER BY ended, is_practice, id"""


def open_database(folder: str | os.PathLike[str], on_trouble: OnTrouble | None) -> Database:
    return Database(Path(folder, FILE_NAME), SCHEMA, on_trouble)


def run_under_way(connection: sqlite3.Connection, tournament: bool) -> tuple[int, RunState] | tuple[None, None]:
    """The run's id and its state."""
    query = "SELECT run, number, moves, result FROM rounds WHERE tournament = ? ORDER BY id DESC LIMIT 1"
    run, number, moves, result = connection.execute(query, (tournament,)).fetchone() or (0, 0, "", "no round")
    if result is not None:
        return None, None
    seed, wins = connection.execute("SELECT seed, wins FROM runs WHERE id = ?", (run,)).fetchone()
    return run, RunState(_seed(seed), _count(wins), _count(number), board_in(moves, tournament, None).moves)


def last_finished(connection: sqlite3.Connection, tournament: bool) -> int:
    """The id of the last round that ended, or 0."""
    query = "SELECT id FROM rounds WHERE tournament = ? AND result IS NOT NULL ORDER BY id DESC LIMIT 1"
    return _count(*connection.execute(query, (tournament,)).fetchone() or (0,))


def best_streak(connection: sqlite3.Connection, tournament: bool, other_than: int | None = None) -> int:
    """The most wins of any run, or of any but the one with this id."""
    query = "SELECT wins FROM runs WHERE tournament = ? AND id IS NOT ? ORDER BY wins DESC LIMIT 1"
    return _count(*connection.execute(query, (tournament, other_than)).fetchone() or (0,))


def rating_history(connection: sqlite3.Connection) -> tuple[RatingHistory, list[int | None]]:
    """The ratings, and the run of each rated game. No move is replayed, so a long history is read at once."""
    # There are few different cases, so each is worked out only once.
    rated = functools.cache(_opponent_and_score)
    games = [(game, row[5]) for row in connection.execute(_RATED) if (game := rated(*row[:5]))]
    return RatingHistory([game for game, _ in games]), [run for _, run in games]


def board_in(moves: Any, tournament: Any, result: Any) -> Board:
    return _ending_in(result, Board(str(moves), _RULES[tournament]), Player.BLACK)


def round_in(row: Row) -> Round:
    """The row ends with the wins of the round's run."""
    round_id, run, number, moves, result, level, ended, tournament, wins = row
    board, place = board_in(moves, tournament, result), (_count(run), _count(number), _count(wins))
    return Round(_count(round_id), _level(level), Player.BLACK, result, _time(ended), board, 0, False, *place)


def practice_in(row: Row) -> PracticeGame:
    """The game under way reads as if it were left now."""
    game_id, position, moves, given, colour, level, helped, result, ended, *_ = row
    colour = Player(colour)
    board = _ending_in(result, board_after(Board.from_position(position), *str(moves).split()), colour)
    level, ended = None if level is None else _level(level), _time(ended) if result else datetime.now()
    given = whole_number("given", given, 0, len(board.moves))
    return PracticeGame(_count(game_id), level, colour, result or "left", ended, board, given, bool(helped))


def resumable_in(row: Row) -> tuple[PracticeGame, int, Swap, bool]:
    """A game with what is needed to resume it: its seed, its swap, and whether it is conceded."""
    game, (*_, seed, swap, conceded) = practice_in(row), row
    found = re.fullmatch("([0345]) ([01]) ([01])", str(swap))
    if not found or (swap != "0 0 1" and game.board.rules.opening not in OPENING_STONES):
        raise ValueError(swap)
    return game, _seed(seed), Swap(int(found[1]), found[2] == "1", found[3] == "1"), conceded is not None


def _ending_in(result: Any, board: Board, colour: Player) -> Board:
    if result_of(board, colour) != (None if result in ("resigned", "left") else result):
        raise ValueError(result)
    return board


def _seed(cell: Any) -> int:
    return whole_number("seed", int(cell), 0, 2**64 - 1)


def _count(cell: Any) -> int:
    return whole_number("count", cell, 0, 2**31)


def _level(cell: Any) -> int:
    return whole_number("level", cell, 1, TOP_LEVEL)


def _time(cell: Any) -> datetime:
    return datetime.fromisoformat(cell).astimezone()


def _opponent_and_score(level: Any, result: Any, colour: Any, tournament: Any, position: Any) -> Row | None:
    """None for a game from a set-up position, or under rules for which the levels have not been measured."""
    start = Board(rules=_RULES[tournament]) if position is None else Board.from_position(position)
    strengths = opposition_from(start, Player(colour))
    return (strengths[_level(level) - 1], _SCORES[result]) if strengths else None


def _sound_run(row: Row) -> Row:
    # The first versions lack the last column of each table.
    run, seed, started, wins, tournament = (*row, 0)[:5]
    return _count(run), str(_seed(seed)), started, _count(wins), _count(tournament)


def _sound_round(row: Row) -> Row:
    round_id, run, number, moves, result, level, ended, tournament = (*row, 0)[:8]
    row = _count(round_id), _count(run), _count(number), moves, result, level, ended, tournament
    round_in((*row, 0)) if result else board_in(moves, tournament, result)
    return row


def _sound_practice(row: Row) -> Row:
    row = (*row, None)[:12]
    resumable_in(row)
    return row


def _complete(fresh: sqlite3.Connection) -> PenteError:
    """A run that is lost is worked out from its rounds, and a round under way that is lost starts again."""
    fresh.executescript("""
        INSERT OR IGNORE INTO runs
            SELECT run, '0', coalesce(min(ended), ''), total(result = 'won'), tournament FROM rounds GROUP BY run;
        INSERT OR IGNORE INTO rounds (run, number, tournament) SELECT run, number + 1, tournament FROM rounds
            WHERE id IN (SELECT max(id) FROM rounds GROUP BY tournament) AND result IN ('won', 'drawn');""")
    rounds, games = fresh.execute("SELECT count(result), (SELECT count(result) FROM practice) FROM rounds").fetchone()
    if games:
        return PenteError("{rounds} of its rounds and {games} of its practice games", rounds=rounds, games=games)
    return PenteError("{rounds} of its rounds", rounds=rounds)


_TABLES = (
    Table("runs", _sound_run, may_change="id IN (SELECT run FROM rounds WHERE result IS NULL)"),
    Table("rounds", _sound_round, may_change="result IS NULL"),
    Table("practice", _sound_practice, may_change="coalesce(result, 'left') = 'left'"),
    Table("milestones", lambda row: (None, row[1])),
)
SCHEMA = Schema((_FIRST_TABLES, _SECOND_STREAK, _PRACTICE, _GIVING_UP), _TABLES, _complete)
