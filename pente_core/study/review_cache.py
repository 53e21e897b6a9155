"""The file that keeps the notes on analysed games. It is only a cache, so a damaged one is deleted and filled again."""

import contextlib
import sqlite3
import zlib
from pathlib import Path

FILE_NAME = "reviews.sqlite3"

_VERSION = 1
_TABLE = f"""
    CREATE TABLE IF NOT EXISTS reviews (game TEXT PRIMARY KEY, notes TEXT NOT NULL);
    PRAGMA user_version = {_VERSION};
"""


class ReviewCache:
    """Text by key. It never raises: what cannot be kept or read is simply not found."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME

    def get(self, key: str) -> str | None:
        for (stored,) in self._execute("SELECT notes FROM reviews WHERE game = ?", key):
            text = str(stored).partition(" ")[2]
            if stored == _with_checksum(text):
                return text
        return None

    def put(self, key: str, text: str) -> None:
        self._execute("REPLACE INTO reviews VALUES (?, ?)", key, _with_checksum(text))

    def _execute(self, statement: str, *values: str) -> list[tuple[object]]:
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with contextlib.closing(sqlite3.connect(self._path, isolation_level=None)) as connection:
                    (version,) = connection.execute("PRAGMA user_version").fetchone()
                    if version < _VERSION:
                        connection.executescript(_TABLE)
                    if version <= _VERSION:
                        return connection.execute(statement, values).fetchall()
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                    self._path.unlink()
        return []


def _with_checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode())} {text}"
