"""A file of games for the command: counted first, for the progress line, and then read in order."""

import contextlib
import io
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from pente_core import records
from pente_core.errors import PenteError
from pente_core.records import Record, RecordError

Game = tuple[int, Record | PenteError]
"""A game's number, and its record or what is wrong with it."""


@contextlib.contextmanager
def games_in(path: str, size: int | None, only: int | None) -> Iterator[tuple[int, Iterator[Game]]]:
    """The number of games, and the games, of a file or of standard input. `only` picks one by its number."""
    with contextlib.ExitStack() as stack:
        stream = _standard_input() if path == "-" else stack.enter_context(Path(path).open("rb"))
        if only:
            yield 1, iter([_pick(_games(stream, size), only)])
            return
        if stream.seekable():
            again, start = stream, stream.tell()
        else:
            again, start = stack.enter_context(tempfile.TemporaryFile()), 0
            stream = io.BufferedReader(_Copier(stream, again))
        total, last = next(iter(deque(_games(stream, size), maxlen=1)), (0, None))
        if last is None:
            raise PenteError("there is no game to analyse")
        again.seek(start)
        yield total, _games(again, size) if total > 1 else iter([(1, last)])


def _standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise PenteError("there is no game to analyse")
    return sys.stdin.buffer


def _games(stream: IO[bytes], size: int | None) -> Iterator[Game]:
    found: deque[Record | PenteError] = deque()
    number = 0
    try:
        for record in records.read(stream, size=size, on_error=found.append):
            found.append(record)
            while found:
                yield (number := number + 1), found.popleft()
    except PenteError as error:
        found.append(error)
    yield from enumerate(found, number + 1)


def _pick(games: Iterator[Game], wanted: int) -> Game:
    number = 0
    for number, game in games:
        # Any error but a wrong record ends the reading.
        if number == wanted or not isinstance(game, Record | RecordError):
            return number, game
    raise PenteError("there is no game {wanted}: the number of games is {count}", wanted=wanted, count=number)


class _Copier(io.RawIOBase):
    """Keeps what is read from a pipe, so that it can be read again."""

    def __init__(self, source: IO[bytes], copy: IO[bytes]) -> None:
        self._source, self._copy = source, copy

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._source.read(len(buffer))
        buffer[: len(data)] = data
        return self._copy.write(data)
