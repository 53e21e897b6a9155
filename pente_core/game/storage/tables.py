"""The save's tables, in each of their versions."""

import sqlite3

from pente_core.support.schema import Schema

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


def _rescue(damaged: sqlite3.Connection, fresh: sqlite3.Connection) -> None:
    from pente_core.game.storage.rescue import rescue  # Seldom needed.

    rescue(damaged, fresh)


SCHEMA = Schema((_FIRST_TABLES, _SECOND_STREAK), _rescue)
