"""A versioned SQLite file that survives kills, a second writer, damage and a read-only folder."""

import contextlib
import errno
import itertools
import os
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from pente_core.errors import PenteError
from pente_core.support.schema import Schema, columns_in
from pente_core.support.system import whole_file

Answer = TypeVar("Answer")
Work = Callable[[sqlite3.Connection], Answer]
OnTrouble = Callable[[PenteError], object]

_LOCK_WAIT_SECONDS = 10
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
# These come from damage, but also from a mistake in our own SQL.
_DOUBTFUL = {sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH}
_NO_ACCESS = {sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM}

# The header's byte for the version that may write the file. A higher one than this makes SQLite refuse to write.
_WRITE_VERSION_AT, _LAST_WRITE_VERSION = 18, 2


class DamageError(Exception):
    """Raised inside a transaction on finding a value that this program never writes."""


class _NoAccessError(Exception):
    pass


class Database:
    """Runs each piece of work as one transaction, on a connection of its own.

    Nothing stays open in between, so another process may write, upgrade or recover the file.
    Trouble that play can go on through is passed to `on_trouble`, as an error that is not raised.
    """

    def __init__(self, path: Path, schema: Schema, on_trouble: OnTrouble | None) -> None:
        self.path, self._schema, self._on_trouble = path, schema, on_trouble or (lambda _: None)
        self.recoveries = 0
        # The database's bytes, once the file has turned out to be read-only.
        self._in_memory: bytes | None = None
        self._has_warned = self._is_checked = False

    @property
    def is_saving(self) -> bool:
        """Whether changes reach the file."""
        return self._in_memory is None

    @property
    def was_ever_damaged(self) -> bool:
        """Whether a damaged file is kept beside this one."""
        return os.path.lexists(self._aside(1))

    def read(self, work: Work[Answer]) -> Answer:
        """Run queries. A missing file reads as empty, and is not created."""
        try:
            return self._run(work, writes=False)
        except _NoAccessError:
            try:
                self._in_memory = self._contents()
            except OSError:
                raise PenteError("the save {path} cannot be opened: check its permissions", path=self.path) from None
        return self._run(work, writes=False)

    def write(self, work: Work[Answer]) -> Answer:
        """Make a change, all of it or none. If the file cannot be changed, go on with a copy in memory."""
        try:
            answer = self._run(work, writes=True)
        except _NoAccessError:
            self._in_memory = b""
            with contextlib.suppress(OSError):
                self._in_memory = self._contents()
            answer = self._run(work, writes=True)
        if not self.is_saving and not self._has_warned:
            self._has_warned = True
            self._on_trouble(PenteError("{path} cannot be written, so this game will not be saved", path=self.path))
        return answer

    def check(self) -> None:
        """Look for damage on every page. This takes time in proportion to the file."""
        self.read(_check_pages)

    def _run(self, work: Work[Answer], *, writes: bool) -> Answer:
        with contextlib.suppress(DamageError), self._lock("BEGIN"):
            return self._transact(work, writes=writes)
        with self._lock("BEGIN EXCLUSIVE"):
            # Another process may have recovered the file while this one waited.
            with contextlib.suppress(DamageError):
                return self._transact(work, writes=writes)
            trouble = self._recover(work)
        self._on_trouble(trouble)
        with contextlib.suppress(DamageError), self._lock("BEGIN"):
            return self._transact(work, writes=writes)
        raise PenteError("the save {path} is damaged", path=self.path)

    @contextlib.contextmanager
    def _lock(self, begin: str) -> Iterator[None]:
        """Transactions share this lock and recovery holds it alone, so the file is never replaced while it is open.

        It is SQLite's own lock, on an empty file beside the database, since a damaged one cannot be locked.
        """
        with contextlib.ExitStack() as stack:
            try:
                if self.is_saving and self._size():
                    lock = stack.enter_context(contextlib.closing(_open(f"{self.path}.lock")))
                    lock.execute(begin)
                    lock.execute("PRAGMA schema_version").fetchall()
            except sqlite3.DatabaseError as error:
                # A folder that refuses the lock refuses recovery too, so only a long wait is a reason to stop.
                if _family_of(error) == sqlite3.SQLITE_BUSY:
                    raise self._diagnosis(error) from None
            yield

    def _transact(self, work: Work[Answer], *, writes: bool) -> Answer:
        try:
            with contextlib.closing(self._connect(writes=writes)) as connection:
                connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                if is_old := self._version_of(connection) < self._schema.version:
                    self._upgrade(connection)
                answer = work(connection)
                if is_old or connection.total_changes:
                    self._commit(connection)
                return answer
        except sqlite3.DatabaseError as error:
            raise self._diagnosis(error) from None
        except UnicodeDecodeError:
            raise DamageError from None

    def _commit(self, connection: sqlite3.Connection) -> None:
        # A write can spread damage. The check waits for the first one, so that a large save opens as quickly as none.
        if not self._is_checked:
            _check_pages(connection)
            self._is_checked = True
        connection.execute("COMMIT")
        if self._in_memory is not None:
            self._in_memory = connection.serialize()

    def _connect(self, *, writes: bool) -> sqlite3.Connection:
        if self._in_memory is not None or not (writes or self._size()):
            return _in_memory(self._in_memory)
        if writes:
            self._make_folder()
        connection = _open(self.path)
        # Recovery must not find rows that were deleted.
        connection.execute("PRAGMA secure_delete = ON")
        return connection

    def _make_folder(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise
            raise _NoAccessError from None
        # SQLite would find out only when it first needs a journal.
        if not os.access(self.path.parent, os.W_OK):
            raise _NoAccessError

    def _version_of(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        # Versions fit in a byte, so one of ours with more bits set is damage.
        if version > self._schema.version and not 0 < version % 256 <= self._schema.version:
            raise PenteError("the save {path} is from a newer version: upgrade pente-core to use it", path=self.path)
        if not self._schema.fits(columns_in(connection), version):
            raise DamageError
        return version

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        # A reader must become a writer first, and by then another process may have done the work.
        connection.execute("ROLLBACK")
        connection.execute("BEGIN IMMEDIATE")
        self._schema.migrate(connection, self._version_of(connection))

    def _diagnosis(self, error: sqlite3.DatabaseError) -> Exception:
        code = _family_of(error)
        if code in _DAMAGE | _DOUBTFUL or (code == sqlite3.SQLITE_READONLY and self._header_forbids_writing()):
            return DamageError()
        if code in _NO_ACCESS:
            return _NoAccessError()
        if code == sqlite3.SQLITE_BUSY:
            return PenteError("another program keeps the save {path} locked", path=self.path)
        return PenteError("the disk is full or failing, so the save {path} stays as it was", path=self.path)

    def _header_forbids_writing(self) -> bool:
        return self._size() > _WRITE_VERSION_AT and self.path.read_bytes()[_WRITE_VERSION_AT] > _LAST_WRITE_VERSION

    def _recover(self, work: Work[Answer]) -> PenteError:
        """Put a sound database with all that can be read in place of the damaged one. Return what to tell."""
        from pente_core.support.recovery import readable_rows  # Seldom needed.

        damaged = self.path.read_bytes() if self._in_memory is None else self._in_memory
        with contextlib.closing(_in_memory(None)) as fresh:
            self._schema.migrate(fresh, 0)
            kept = self._schema.recover(readable_rows(damaged), fresh)
            recovered = fresh.serialize()
            # If the work's SQL fails here too, the file was not to blame, and it stays as it is.
            with contextlib.suppress(PenteError, DamageError):
                work(fresh)
        self.recoveries += 1
        if self.is_saving:
            with contextlib.suppress(OSError):
                aside = self._replace(damaged, recovered)
                return PenteError(
                    "the save was damaged: {kept} could be recovered, and the old file is {path}", kept=kept, path=aside
                )
        self._in_memory, self._has_warned = recovered, True
        return PenteError("the save {path} is damaged and cannot be replaced: nothing is saved", path=self.path)

    def _replace(self, damaged: bytes, recovered: bytes) -> Path:
        """Replace the file in one step, once its copy is on the disk. Return the copy's path."""
        aside = next(path for path in map(self._aside, itertools.count(1)) if not os.path.lexists(path))
        with whole_file(aside) as copy:
            copy.write(damaged)
        # SQLite would apply the old file's logs to the new one.
        for ending in ("-journal", "-wal"):
            with contextlib.suppress(FileNotFoundError):
                Path(f"{self.path}{ending}").rename(f"{aside}{ending}")
        with whole_file(self.path) as save:
            save.write(recovered)
        return aside

    def _aside(self, number: int) -> Path:
        return self.path.with_name(f"{self.path.name}.damaged-{number}")

    def _contents(self) -> bytes:
        contents = bytearray(self.path.read_bytes() if self._size() else b"")
        if len(contents) > _WRITE_VERSION_AT:
            # These two bytes can ask for a write-ahead log, which a database in memory cannot have.
            contents[_WRITE_VERSION_AT : _WRITE_VERSION_AT + 2] = 1, 1
        return bytes(contents)

    def _size(self) -> int:
        try:
            return self.path.stat().st_size
        except (FileNotFoundError, NotADirectoryError):
            return 0


def _open(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)


def _family_of(error: sqlite3.DatabaseError) -> int:
    # Text that is not UTF-8 fails with no code. The low byte of a code is its family.
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF


def _in_memory(contents: bytes | None) -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    if contents:
        connection.deserialize(contents)
    return connection


def _check_pages(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise DamageError
