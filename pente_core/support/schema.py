"""The tables of a stored format, as the ordered migrations that build them."""

import contextlib
import functools
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

_COLUMNS = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"


@dataclass(frozen=True)
class Schema:
    """`migrations[n]` holds the statements that take version n to n + 1. A released one never changes.

    `recover(rows, fresh)` fills a new database from the `readable_rows` of a damaged one of any version. It returns
    a phrase that counts what it kept, as an error so that a front end can translate it.
    """

    migrations: tuple[tuple[str, ...], ...]
    recover: Callable[[Any, sqlite3.Connection], Any]

    @property
    def version(self) -> int:
        return len(self.migrations)

    def migrate(self, connection: sqlite3.Connection, start: int, end: int | None = None) -> None:
        """Bring a database up from version `start`, inside the caller's transaction."""
        for version, statements in enumerate(self.migrations[start:end], start + 1):
            for statement in (*statements, f"PRAGMA user_version = {version:d}"):
                connection.execute(statement)

    def fits(self, columns: frozenset[tuple[str, str]], version: int) -> bool:
        """Whether a database with these columns can be one of this version."""
        if version == 0:
            return not columns
        return 0 < version <= self.version and _columns_at(self, version) <= columns


def columns_in(connection: sqlite3.Connection) -> frozenset[tuple[str, str]]:
    """Every column, with its table."""
    return frozenset(connection.execute(_COLUMNS))


@functools.cache
def _columns_at(schema: Schema, version: int) -> frozenset[tuple[str, str]]:
    with contextlib.closing(sqlite3.connect(":memory:")) as connection:
        schema.migrate(connection, 0, version)
        return columns_in(connection)
