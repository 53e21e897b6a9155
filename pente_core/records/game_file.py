"""A file of games that can be counted first, and then read in order with each wrong game in its place."""

import contextlib
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, Self

from pente_core.errors import PenteError, whole_number
from pente_core.records.reading import checked_options, drafts_in, game_or_error, games_or_errors, opened
from pente_core.records.record import Record, RecordError
from pente_core.rules import Player


class GameFile:
    """The games of a path or an open binary file, which may be a pipe. Use it in a `with` block.

    Iterating gives a `Record` for each game, and the error in place of one that is wrong. An error that is not a
    `RecordError` ends the reading. `len` reads the whole file once. The options are those of `parse`.
    A path is read anew each time, so it may be written to inside the block.
    """

    def __init__(
        self,
        source: str | os.PathLike[str] | IO[bytes],
        *,
        size: int | None = None,
        turn: Player | None = None,
        variant: str | None = None,
        opening: str | None = None,
        tournament: bool = False,
        columns_with_i: bool = False,
    ) -> None:
        self._options = checked_options(size, turn, variant, opening, tournament, columns_with_i)
        self._closing = contextlib.ExitStack()
        self._path: Path | None = None
        stream = self._closing.enter_context(opened(source)) if isinstance(source, str | os.PathLike) else source
        self._stream = stream if stream.seekable() else io.BufferedReader(self._closing.enter_context(_Replay(stream)))
        self._start = self._stream.tell()
        if isinstance(source, str | os.PathLike) and Path(source).is_file():
            # Windows cannot replace an open file, so this one is open only while it is being read.
            self._path = Path(source).absolute()
            self._closing.close()
        self._counts: dict[object, int] = {}

    def __iter__(self) -> Iterator[Record | PenteError]:
        try:
            with self._from_start() as stream:
                yield from games_or_errors(stream, self._options)
        except PenteError as error:
            yield error

    def __len__(self) -> int:
        status = self._path.stat() if self._path else None
        version = status and (status.st_ino, status.st_size, status.st_mtime_ns)
        if version not in self._counts:
            self._counts = {version: sum(1 for _ in self.tags())}
        return self._counts[version]

    def tags(self) -> Iterator[dict[str, str]]:
        """The tags of each game in turn, also of a wrong one. This is quicker than iterating, as no move is played."""
        try:
            with self._from_start() as stream:
                yield from (draft.tags for _, draft in drafts_in(stream, self._options))
        except PenteError:
            yield {}  # In the place of the error that ends the reading.

    def game(self, number: int) -> Record:
        """The game with this number, from 1. Raises if it is wrong or missing."""
        wanted, count = whole_number("game", number, 1, sys.maxsize), 0
        with self._from_start() as stream:
            for count, (entry, draft) in enumerate(drafts_in(stream, self._options), 1):
                if count == wanted:
                    game = game_or_error(draft, count, entry, self._options)
                    if isinstance(game, RecordError):
                        raise game
                    return game
        raise PenteError("there is no game {wanted}: the number of games is {count}", wanted=wanted, count=count)

    def _from_start(self) -> contextlib.AbstractContextManager[IO[bytes]]:
        if self._path:
            return self._closing.enter_context(opened(self._path))
        self._stream.seek(self._start)
        return contextlib.nullcontext(self._stream)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()


class _Replay(io.RawIOBase):
    """Keeps what is read from a pipe in a temporary file, so that it can be read again."""

    def __init__(self, pipe: IO[bytes]) -> None:
        import tempfile  # Slow to load, and seldom needed.

        self._pipe, self._copy = pipe, tempfile.TemporaryFile()  # noqa: SIM115 (closed with this object)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._copy.read(len(buffer))
        if not data:
            data = self._pipe.read(len(buffer))
            self._copy.write(data)
        buffer[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_END:
            self._copy.seek(0, os.SEEK_END)
            self._copy.writelines(iter(lambda: self._pipe.read(io.DEFAULT_BUFFER_SIZE), b""))
        return self._copy.seek(offset, whence)

    def close(self) -> None:
        self._copy.close()
        super().close()
