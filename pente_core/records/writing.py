"""Writes games to a file."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from pente_core.errors import PenteError, checked_callback, checked_path, quote
from pente_core.records.limits import LONGEST_GAME, LONGEST_LINE
from pente_core.records.pgn import pgn_of
from pente_core.records.record import Record, RecordError
from pente_core.records.sgf_writing import properties_only_in_sgf, sgf_of
from pente_core.rules import Board
from pente_core.support.system import whole_addition, whole_file

_Destination = str | os.PathLike[str] | IO[str]


def write(
    records: Iterable[Record | Board | PenteError] | Record | Board,
    destination: _Destination,
    *,
    append: bool = False,
    on_error: Callable[[RecordError], object] | None = None,
) -> int:
    """Write records or boards to a path or an open text file, and return how many were written.

    A name that ends in `.sgf` gets SGF, and anything else PGN. Lines end in CRLF, which pente.org needs.
    A file at the path is replaced only once every game is on the disk, so a failure leaves it as it was.
    With `append` the games are added to its end, all of them or none.
    A game that cannot be written raises `RecordError`, unless `on_error` is given: then the error goes to that
    function, and the other games are written. So does an error that a `GameFile` gives in the place of a game.
    """
    games = [records] if isinstance(records, Record | Board) else records
    if not isinstance(games, Iterable):
        raise PenteError("expected records or boards, not {value}", value=quote(records))
    checked_callback("on_error", on_error)
    texts = _texts(games, sgf_of if _is_sgf(destination) else pgn_of, on_error)
    if isinstance(destination, str | os.PathLike):
        with (whole_addition if append else whole_file)(checked_path(destination)) as stream:
            return _put_each(texts, lambda text: stream.write(text.replace("\n", "\r\n").encode()), append)
    if not hasattr(destination, "write"):
        raise PenteError("expected a path or an open file, not {value}", value=quote(destination))
    # On Windows a text file makes CRLF by itself.
    line_end = "\n" if os.linesep == "\r\n" and isinstance(destination, io.TextIOWrapper) else "\r\n"
    return _put_each(texts, lambda text: destination.write(text.replace("\n", line_end)), append)


def losses(record: Record, destination: _Destination) -> list[str]:
    """The names of the record's SGF properties that `write` would leave out there. SGF itself loses nothing."""
    if not isinstance(record, Record):
        raise PenteError("expected a Record, not {value}", value=quote(record))
    return [] if _is_sgf(destination) else properties_only_in_sgf(record)


def _is_sgf(destination: _Destination) -> bool:
    name = destination if isinstance(destination, str | os.PathLike) else getattr(destination, "name", "")
    return isinstance(name, str | os.PathLike) and os.fspath(name).lower().endswith(".sgf")


def _texts(
    games: Iterable[Record | Board | PenteError],
    text_of: Callable[[Record], str],
    on_error: Callable[[RecordError], object] | None,
) -> Iterator[str]:
    for number, game in enumerate(games, 1):
        text = game if isinstance(game, RecordError) else _text_or_error(game, number, text_of)
        if isinstance(text, str):
            yield text
        elif on_error is None:
            raise text
        else:
            on_error(text)


def _text_or_error(
    game: Record | Board | PenteError, number: int, text_of: Callable[[Record], str]
) -> str | RecordError:
    if isinstance(game, PenteError):
        raise game  # It ended the reading, so an unknown number of games would be lost.
    try:
        text = text_of(game if isinstance(game, Record) else Record(game))
        lines = text.encode().split(b"\n")
        if len(text) + len(lines) >= LONGEST_GAME or max(map(len, lines)) > LONGEST_LINE:
            raise PenteError("the tags or comments are too long to be read again")
    except PenteError as reason:
        error = RecordError("game {game}: {reason}", game=number, reason=reason)
        error.game = number
        return error
    return text


def _put_each(texts: Iterable[str], put: Callable[[str], object], is_addition: bool) -> int:
    count = 0
    for count, text in enumerate(texts, 1):
        # A blank line separates the games, and one that is added ends with it, ready for the next.
        put(text + "\n" if is_addition else text if count == 1 else "\n" + text)
    return count
