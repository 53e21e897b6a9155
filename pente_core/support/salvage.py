"""Reading what is left of an SQLite file, from a private copy."""

import contextlib
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# SQLite keeps unfinished and recent changes in files with these endings.
SIDE_FILES = ("-journal", "-wal", "-shm")

# After this many unreadable row numbers in a row, the search for the next good one speeds up.
_PATIENCE = 5000
_HIGHEST_ROW = 2**40


@contextlib.contextmanager
def private_copy(source: Path | bytes) -> Iterator[sqlite3.Connection]:
    """A connection to a copy of a file, or of a database's bytes, which tolerates as much damage as SQLite can."""
    with tempfile.TemporaryDirectory(prefix="pente-") as folder:
        copy = Path(folder, "copy")
        if isinstance(source, bytes):
            copy.write_bytes(source)
        else:
            for ending in ("", *SIDE_FILES):
                with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                    shutil.copyfile(f"{source}{ending}", f"{copy}{ending}")
        with contextlib.closing(sqlite3.connect(copy, isolation_level=None)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            with contextlib.suppress(sqlite3.DatabaseError, UnicodeDecodeError):
                connection.execute("PRAGMA writable_schema = ON")
            yield connection


def readable_rows(connection: sqlite3.Connection, table: str, width: int) -> list[tuple[Any, ...]]:
    """The rows of a table whose first column is its row number, padded with None to `width` columns.

    Columns are taken by their place, since their names may be damaged too.
    """
    rows, number, failures = [], 0, 0
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    while number < _HIGHEST_ROW:
        try:
            row = connection.execute(query, (number,)).fetchone()
        except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError):
            row = (-1,)
        if row is None:
            break
        if number <= row[0] < _HIGHEST_ROW:
            rows.append((row[0], *row[2:], *[None] * width)[:width])
            number, failures = row[0] + 1, 0
        else:
            failures += 1
            number += 1 if failures < _PATIENCE else failures**2
    return rows
