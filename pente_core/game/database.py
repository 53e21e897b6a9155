"""A versioned SQLite file that survives kills, a second writer, damage and a read-only folder."""

import contextlib
import errno
import itertools
import os
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from pente_core.errors import PenteError

Answer = TypeVar("Answer")
Work = Callable[[sqlite3.Connection], Answer]

_LOCK_WAIT_SECONDS = 10
# A missing table or column is a plain SQLITE_ERROR.
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT}
_NO_ACCESS = {sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM}


class DamageError(Exception):
    """Raised inside a transaction on finding a value that this program never writes."""


class _NoAccessError(Exception):
    pass


class Database:
    """Runs each piece of work as one transaction, on a connection of its own.

    Nothing stays open in between, so another process may write, upgrade or move the file at any time.
    Trouble that play can go on through is passed to `notify`, as an error that is not raised.
    """

    def __init__(self, path: Path, version: int, schema: Sequence[str], notify: Callable[[PenteError], None]) -> None:
        self._path, self._version, self._schema, self._notify = path, version, schema, notify
        # The database's bytes, once the file has turned out to be read-only.
        self._in_memory: bytes | None = None

    @property
    def is_saving(self) -> bool:
        """Whether changes reach the file."""
        return self._in_memory is None

    def read(self, work: Work[Answer]) -> Answer:
        """Run queries. A missing file reads as empty, and is not created."""
        try:
            return self._run(work, writes=False)
        except _NoAccessError:
            raise PenteError("the save {path} cannot be opened: check its permissions", path=self._path) from None

    def write(self, work: Work[Answer]) -> Answer:
        """Make a change, all of it or none. If the file cannot be changed, go on with a copy in memory."""
        try:
            return self._run(work, writes=True)
        except _NoAccessError:
            self._in_memory = self._contents()
        answer = self._run(work, writes=True)
        self._notify(PenteError("{path} cannot be written, so this game will not be saved", path=self._path))
        return answer

    def check(self) -> None:
        """Look for damage on every page. This takes time in proportion to the file."""
        self.read(_check_pages)

    def _run(self, work: Work[Answer], *, writes: bool) -> Answer:
        identity = self._identity()
        with contextlib.suppress(DamageError):
            return self._transact(work, writes=writes)
        self._set_aside(identity)
        try:
            return self._transact(work, writes=writes)
        except DamageError:
            raise PenteError("the save {path} is damaged", path=self._path) from None

    def _transact(self, work: Work[Answer], *, writes: bool) -> Answer:
        try:
            with contextlib.closing(self._connect(writes=writes)) as connection:
                connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                self._prepare(connection)
                answer = work(connection)
                if writes:
                    connection.execute("COMMIT")
                    if self._in_memory is not None:
                        self._in_memory = connection.serialize()
                return answer
        except sqlite3.DatabaseError as error:
            raise self._diagnosis(error) from None
        except UnicodeDecodeError:
            raise DamageError from None

    def _connect(self, *, writes: bool) -> sqlite3.Connection:
        if self._in_memory is not None or not (writes or self._size()):
            connection = sqlite3.connect(":memory:", isolation_level=None)
            if self._in_memory:
                connection.deserialize(self._in_memory)
            return connection
        if writes:
            self._make_folder()
        return sqlite3.connect(self._path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)

    def _make_folder(self) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise
            raise _NoAccessError from None
        # SQLite would find out only when it first needs a journal.
        if not os.access(self._path.parent, os.W_OK):
            raise _NoAccessError

    def _prepare(self, connection: sqlite3.Connection) -> None:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > self._version:
            raise PenteError("the save {path} is from a newer version: upgrade pente-core to use it", path=self._path)
        if version == self._version:
            return
        if version < 0 or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise DamageError
        for statement in (*self._schema, f"PRAGMA user_version = {self._version:d}"):
            connection.execute(statement)

    def _diagnosis(self, error: sqlite3.DatabaseError) -> Exception:
        # Text that is not UTF-8 fails with no code. The low byte of a code is its family.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _DAMAGE:
            return DamageError()
        if code in _NO_ACCESS:
            return _NoAccessError()
        if code == sqlite3.SQLITE_BUSY:
            return PenteError("another program keeps the save {path} locked", path=self._path)
        return PenteError("the disk is full or failing, so the save {path} stays as it was", path=self._path)

    def _set_aside(self, identity: int | None) -> None:
        if self._in_memory is not None:
            self._in_memory = b""
            return
        if self._identity() != identity:
            return  # Another process has moved it already, and what is there now is its new save.
        names = (self._path.with_name(f"{self._path.name}.damaged-{number}") for number in itertools.count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        try:
            self._path.rename(aside)
        except FileNotFoundError:
            return
        except OSError:
            self._in_memory = b""
            self._notify(
                PenteError("the save {path} is damaged and cannot be moved: nothing is saved", path=self._path)
            )
        else:
            self._notify(PenteError("the save was damaged and has been moved aside to {path}", path=aside))

    def _contents(self) -> bytes:
        try:
            address = f"{self._path.absolute().as_uri()}?mode=ro"
            with contextlib.closing(sqlite3.connect(address, timeout=_LOCK_WAIT_SECONDS, uri=True)) as connection:
                return connection.serialize()
        except sqlite3.DatabaseError:
            return b""

    def _identity(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except OSError:
            return None

    def _size(self) -> int:
        try:
            return self._path.stat().st_size
        except (FileNotFoundError, NotADirectoryError):
            return 0


def _check_pages(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise DamageError
