"""A versioned SQLite file that survives kills, a second writer, damage and a read-only folder."""

import contextlib
import errno
import itertools
import os
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pente_core.errors import PenteError
from pente_core.language import N_
from pente_core.support.system import write_whole

Answer = TypeVar("Answer")
Work = Callable[[sqlite3.Connection], Answer]
OnTrouble = Callable[[PenteError], object]
Row = tuple[Any, ...]

_LOCK_WAIT_SECONDS = 10
# Damage shows as almost any error, so all but a few count. `_restore` rules out a mistake of our own.
_BAD_CELL = TypeError, ValueError, LookupError, OverflowError, OSError, MemoryError
_BAD_DISK = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}
_NO_ACCESS = {sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM}
# Two bytes of the header are 1 for a plain file and 2 for one with a write-ahead log. SQLite writes to no other.
_LOG_MODE = slice(18, 20)

_DISK_FULL = N_("the disk is full or failing, so the save {path} stays as it was")
_RESTORED = N_("the save was damaged: {kept} came back from its backup, and the old file is {path}")
_RECOVERED = N_("the save was damaged: {kept} could be recovered, and the old file is {path}")


class _DamageError(Exception):
    pass


class Table(NamedTuple):
    """`sound(row)` gives a row of any version as the newest has it, or raises if this program never wrote it.

    A backup's row gives way to the damaged file's only where the SQL condition `may_change` holds.
    """

    name: str
    sound: Callable[[Row], Row]
    may_change: str = "FALSE"


class Schema(NamedTuple):
    """`migrations[n]` holds the statements that take version n to n + 1. A released one never changes.

    `complete` fills the gaps between restored rows. It returns a phrase that counts them, as an error so that a front
    end can translate it.
    """

    migrations: tuple[tuple[str, ...], ...]
    tables: tuple[Table, ...]
    complete: Work[PenteError]


class Database:
    """Runs each piece of work as one transaction, on a connection of its own.

    Nothing stays open in between, so another process may write, upgrade or restore the file.
    Work that raises `ValueError` or the like has met a damaged cell, and runs again once the file is restored.
    Trouble that play can go on through is passed to `on_trouble`, as an error that is not raised.
    """

    def __init__(self, path: Path, schema: Schema, on_trouble: OnTrouble | None) -> None:
        self.path, self._schema, self._on_trouble = path, schema, on_trouble or (lambda _: None)
        self._backup = self._beside(".backup")
        # The database's bytes, once the file has turned out to be read-only.
        self._in_memory: bytes | None = None
        self._has_warned = self._was_opened = False

    @property
    def is_saving(self) -> bool:
        """Whether changes reach the file."""
        return self._in_memory is None

    @property
    def was_ever_damaged(self) -> bool:
        """Whether a damaged file is kept beside this one, or was found and could not be replaced."""
        return os.path.lexists(self._beside(".damaged-1")) or self._has_warned

    def read(self, work: Work[Answer]) -> Answer:
        """Run queries. A missing file reads as empty, and is not created."""
        try:
            return self._run(work, "BEGIN")
        except OSError as error:
            self._stop_saving(error)
        return self._run(work, "BEGIN")

    def write(self, work: Work[Answer]) -> Answer:
        """Make a change, all of it or none. If the file cannot be changed, go on with a copy in memory."""
        try:
            if self.is_saving:
                self._create()
            answer = self._run(work, "BEGIN IMMEDIATE")
        except OSError as error:
            self._stop_saving(error)
            answer = self._run(work, "BEGIN IMMEDIATE")
        if not self.is_saving and not self._has_warned:
            self._has_warned = True
            self._on_trouble(PenteError("{path} cannot be written, so this game will not be saved", path=self.path))
        return answer

    def check(self) -> None:
        """Look for damage on every page. This takes time in proportion to the file."""
        self.read(_check_pages)

    def back_up(self) -> None:
        """Refresh the backup, from a sound file only. If that fails, the earlier one stays and play goes on."""
        with contextlib.suppress(PenteError, OSError):
            if self._is_on_disk():
                write_whole(self._backup, self.read(self._sound_copy))

    def _run(self, work: Work[Answer], begin: str) -> Answer:
        if not self._was_opened and self._is_on_disk():
            self._was_opened = True
            if not self._backup.exists():
                self.back_up()
        with self._lock(self._is_on_disk()):
            with contextlib.suppress(_DamageError):
                return self._transact(work, begin)
            trouble = self._restore(work)
        self._on_trouble(trouble)
        with contextlib.suppress(_DamageError), self._lock(self._is_on_disk()):
            return self._transact(work, begin)
        raise PenteError("the save {path} is damaged", path=self.path)

    @contextlib.contextmanager
    def _lock(self, is_needed: bool = True) -> Iterator[None]:
        """Processes take turns, so that none writes to a file that another is replacing.

        It is SQLite's own lock, on an empty file beside the database, since a damaged one cannot be locked.
        """
        with contextlib.ExitStack() as stack:
            try:
                if is_needed:
                    lock = stack.enter_context(_open(self._beside(".lock")))
                    lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.DatabaseError as error:
                # A folder that refuses the lock refuses a new file too, so only a long wait is a reason to stop.
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise self._diagnosis(error) from None
            yield

    def _transact(self, work: Work[Answer], begin: str) -> Answer:
        try:
            with _open(self.path if self._is_on_disk() else self._contents()) as connection:
                connection.execute(begin)
                self._migrate(connection, self._version_of(connection))
                # An upgrade is committed apart, since SQLite's backup call waits for ever on an open change.
                connection.execute("COMMIT").execute(begin)
                try:
                    answer = work(connection)
                except _BAD_CELL:
                    raise _DamageError from None
                connection.execute("COMMIT")
                if not self.is_saving:
                    self._in_memory = connection.serialize()
                return answer
        except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError) as error:
            raise self._diagnosis(error) from None

    def _version_of(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        known = range(1, len(self._schema.migrations) + 1)
        if version in known:
            return version
        # An emptied file has version 0, and a known version with stray high bits is damage too.
        if version <= 0 or version & 0xFF in known:
            raise _DamageError
        raise PenteError("the save {path} is from a newer version: upgrade pente-core to use it", path=self.path)

    def _migrate(self, connection: sqlite3.Connection, start: int) -> None:
        for version, statements in enumerate(self._schema.migrations[start:], start + 1):
            for statement in (*statements, f"PRAGMA user_version = {version}"):
                connection.execute(statement)

    def _diagnosis(self, error: Exception) -> Exception:
        # Text that is not UTF-8 fails with no code. The high bytes of a code are only its details.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _NO_ACCESS and self.path.read_bytes()[_LOG_MODE] <= b"\2\2":
            return PermissionError()
        if code == sqlite3.SQLITE_BUSY:
            return PenteError("another program keeps the save {path} locked", path=self.path)
        return PenteError(_DISK_FULL, path=self.path) if code in _BAD_DISK else _DamageError()

    def _stop_saving(self, cause: OSError) -> None:
        if cause.errno in (errno.ENOSPC, errno.EFBIG):
            raise PenteError(_DISK_FULL, path=self.path) from None
        try:
            self._in_memory = self._contents()
        except OSError:
            raise PenteError("the save {path} cannot be opened: check its permissions", path=self.path) from None

    def _create(self) -> None:
        """A new file appears whole, so that an empty one always means damage."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite would find out only when it first needs a journal.
        if not os.access(self.path.parent, os.W_OK):
            raise PermissionError
        with self._lock(not self.path.exists()):
            if not self.path.exists():
                # The save was deleted to start again, so its backup must never come back by itself.
                with contextlib.suppress(FileNotFoundError):
                    self._backup.replace(self._beside(".old-backup"))
                self._replace(self._empty())
                self._was_opened = False

    def _sound_copy(self, connection: sqlite3.Connection) -> bytes:
        _check_pages(connection)
        # SQLite cannot see a garbled cell, so each row that would take the place of a good one is read first.
        if backup := self._backup_contents():
            for name, sound, _ in self._schema.tables:
                for row in {*connection.execute(f"SELECT * FROM {name}")}.difference(_rows(backup, name)):
                    sound(row)
        with _open(b"") as copy:
            connection.backup(copy)
            return copy.serialize()

    def _restore(self, work: Work[Answer]) -> PenteError:
        """Put the sound rows of the backup and of the damaged file in its place, and keep it. Return what to tell."""
        backup = self._backup_contents()
        with _open(self._empty()) as fresh:
            from_backup = self._copy_rows(backup, fresh)
            self._copy_rows(self._contents(), fresh)
            kept, restored = self._schema.complete(fresh), fresh.serialize()
            # If the work fails here too, the file was not to blame, and it stays as it is.
            work(fresh)
        if self.is_saving:
            names = (self._beside(f".damaged-{number}") for number in itertools.count(1))
            path = next(itertools.filterfalse(os.path.lexists, names))
            with contextlib.suppress(OSError):
                write_whole(path, self.path.read_bytes())
                self._replace(restored)
                return PenteError(_RESTORED if from_backup else _RECOVERED, kept=kept, path=path)
        self._in_memory, self._has_warned = restored, True
        return PenteError("the save {path} is damaged and cannot be replaced: nothing is saved", path=self.path)

    def _copy_rows(self, contents: bytes, fresh: sqlite3.Connection) -> int:
        for name, sound, may_change in self._schema.tables:
            for row in _rows(contents, name):
                with contextlib.suppress(sqlite3.DatabaseError, *_BAD_CELL):
                    cells = sound(row)
                    fresh.execute(f"DELETE FROM {name} WHERE id = ? AND {may_change}", cells[:1])
                    fresh.execute(f"INSERT INTO {name} VALUES ({', '.join('?' * len(cells))})", cells)
        return fresh.total_changes

    def _replace(self, contents: bytes) -> None:
        # SQLite would apply the old file's logs to the new one.
        for ending in ("-journal", "-wal"):
            self._beside(ending).unlink(missing_ok=True)
        write_whole(self.path, contents)

    def _is_on_disk(self) -> bool:
        return self.is_saving and self.path.exists()

    def _contents(self) -> bytes:
        return self._in_memory or (_read(self.path) if self.path.exists() else self._empty())

    def _backup_contents(self) -> bytes:
        with contextlib.suppress(OSError):
            return _read(self._backup)
        return b""

    def _empty(self) -> bytes:
        with _open(b"") as connection:
            self._migrate(connection, 0)
            return connection.serialize()

    def _beside(self, ending: str) -> Path:
        return self.path.with_name(self.path.name + ending)


def _open(source: Path | bytes) -> contextlib.closing[sqlite3.Connection]:
    """A file, or a database in memory that starts with these bytes."""
    name = source if isinstance(source, Path) else ":memory:"
    connection = sqlite3.connect(name, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
    if source and isinstance(source, bytes):
        connection.deserialize(source)
    return contextlib.closing(connection)


def _read(path: Path) -> bytes:
    """A file's bytes, marked as having no write-ahead log, which a database in memory cannot have."""
    contents = bytearray(path.read_bytes())
    contents[_LOG_MODE] = b"\1\1"
    return bytes(contents)


def _rows(contents: bytes, table: str) -> Iterator[Row]:
    """What plain queries can read of a table. Damage ends a query, so the table is read from both ends."""
    with _open(contents) as connection:
        connection.text_factory = lambda data: data.decode(errors="replace")
        # This lets SQLite read a file that was cut short.
        connection.execute("PRAGMA writable_schema = ON")
        for order in ("ASC", "DESC"):
            with contextlib.suppress(sqlite3.DatabaseError, UnicodeDecodeError, MemoryError):
                yield from connection.execute(f"SELECT * FROM {table} ORDER BY rowid {order}")
                return


def _check_pages(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _DamageError
