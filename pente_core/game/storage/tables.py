"""The save's tables, in each of their versions."""

import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pente_core.errors import PenteError
from pente_core.support.database import Database, OnTrouble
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
# Only the newest game can be without a result. `level` is null for two people, and `colour` is the person's.
_PRACTICE = (
    """CREATE TABLE practice (
        id INTEGER PRIMARY KEY,
        position TEXT NOT NULL,
        moves TEXT NOT NULL,
        given INTEGER NOT NULL,
        colour TEXT NOT NULL,
        level INTEGER,
        helped INTEGER NOT NULL,
        result TEXT CHECK (result IN ('won', 'lost', 'drawn')),
        ended TEXT,
        seed TEXT NOT NULL,
        swap TEXT NOT NULL
    )""",
)


def _recover(rows: Iterable[tuple[Any, ...]], fresh: sqlite3.Connection) -> PenteError:
    from pente_core.game.storage.recovery import recover  # Seldom needed.

    return recover(rows, fresh)


# Recovery tells the tables apart by their number of columns, in any version.
SCHEMA = Schema((_FIRST_TABLES, _SECOND_STREAK, _PRACTICE), _recover)


def open_database(folder: str | os.PathLike[str], on_trouble: OnTrouble | None) -> Database:
    return Database(Path(folder, FILE_NAME), SCHEMA, on_trouble)
