"""Reads games from a file, a stream or a string."""

import contextlib
import itertools
import os
from collections.abc import Callable, Iterator
from typing import IO, Any

from pente_core.errors import PenteError, checked_callback, checked_path, quote
from pente_core.records.building import Options, record_of
from pente_core.records.draft import Draft
from pente_core.records.record import Record, RecordError
from pente_core.records.splitting import split_games
from pente_core.records.text import BLOCK, NotTextError, decoded_lines, lines_of
from pente_core.rules import Player, Rules

# An archive with entries, and an empty one.
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")

_Found = Iterator[tuple[str, Draft]]
"""Games, each with the name of its zip entry or an empty string."""


def read(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    size: int | None = None,
    turn: Player | None = None,
    variant: str | None = None,
    columns_with_i: bool = False,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """The games of a PGN, SGF or zip file or of pasted text, one at a time. `source` is a path or an open file.

    `size` and `variant` are for games that give none, and `turn` is the side to move in positions that name none.
    `columns_with_i` says that the ninth column of move lists and PGN is called I.
    A wrong game raises `RecordError`, unless `on_error` is given: then the error goes to that function, and
    reading goes on with the next game.
    """
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise PenteError("expected a path or an open file, not {value}", value=quote(source))
    checked_callback("on_error", on_error)
    options = checked_options(size, turn, variant, None, False, columns_with_i)
    return _records(games_or_errors(source, options), on_error)


def parse(
    text: str,
    *,
    size: int | None = None,
    turn: Player | None = None,
    variant: str | None = None,
    opening: str | None = None,
    tournament: bool = False,
    columns_with_i: bool = False,
) -> Record:
    """The one game in a string, in any format that `read` takes.

    `size`, `turn`, `variant` and `columns_with_i` are as for `read`. `opening` or `tournament` applies that rule.
    """
    if not isinstance(text, str):
        raise PenteError("expected text, not {value}", value=quote(text))
    options = checked_options(size, turn, variant, opening, tournament, columns_with_i)
    drafts = list(itertools.islice(split_games(lines_of([text]), options), 2))
    if len(drafts) > 1:
        raise PenteError("this text holds more than one game")
    return record_of(drafts[0] if drafts else Draft(), options)


def checked_options(
    size: int | None,
    turn: Player | None,
    variant: str | None,
    opening: str | None,
    tournament: bool,
    columns_with_i: bool,
) -> Options:
    given: dict[str, Any] = {"variant": variant, "opening": opening, "tournament": True if tournament else None}
    rules = Rules(**{name: value for name, value in given.items() if value is not None})
    size = None if size is None else Rules(size=size).size
    opening = rules.opening if opening or tournament else None
    return Options(size, turn and Player(turn), variant, opening, bool(columns_with_i))


def _records(
    games: Iterator[Record | RecordError], on_error: Callable[[RecordError], object] | None
) -> Iterator[Record]:
    for game in games:
        if isinstance(game, Record):
            yield game
        elif on_error is None:
            raise game
        else:
            on_error(game)


def games_or_errors(source: str | os.PathLike[str] | IO[Any], options: Options) -> Iterator[Record | RecordError]:
    with opened(source) if isinstance(source, str | os.PathLike) else contextlib.nullcontext(source) as stream:
        for number, (entry, draft) in enumerate(drafts_in(stream, options), 1):
            yield game_or_error(draft, number, entry, options)


def game_or_error(draft: Draft, number: int, entry: str, options: Options) -> Record | RecordError:
    try:
        return record_of(draft, options)
    except PenteError as reason:
        if entry:
            error = RecordError("game {game} ({entry}): {reason}", game=number, entry=quote(entry), reason=reason)
        else:
            error = RecordError("game {game}: {reason}", game=number, reason=reason)
        error.game, error.legal_part = number, getattr(reason, "legal_part", None)
        return error


def opened(path: str | os.PathLike[str]) -> IO[bytes]:
    try:
        return checked_path(path).open("rb")
    except FileNotFoundError:
        raise PenteError("there is no file {name}", name=quote(os.fspath(path))) from None


def drafts_in(stream: IO[Any], options: Options) -> _Found:
    head = stream.read(BLOCK)
    blocks = itertools.chain([head], iter(lambda: stream.read(BLOCK), head[:0]))
    if isinstance(head, str) or not head.startswith(_ZIP_MARKS):
        lines = lines_of(blocks) if isinstance(head, str) else decoded_lines(blocks)
        yield from (("", draft) for draft in split_games(lines, options))
    elif stream.seekable():
        yield from _in_zip(stream, options)
    else:
        import tempfile  # Like zipfile, it is slow to load and seldom needed.

        # A zip file's directory is at its end.
        with tempfile.TemporaryFile() as copy:
            copy.writelines(blocks)
            yield from _in_zip(copy, options)


def _in_zip(stream: IO[bytes], options: Options) -> _Found:
    from pente_core.records.archive import entries, must_hold_games

    for name, blocks in entries(stream):
        try:
            for draft in split_games(decoded_lines(blocks), options, must_hold_games=must_hold_games(name)):
                yield name, draft
        except PenteError as error:
            if must_hold_games(name) or not isinstance(error, NotTextError):
                draft = Draft()
                draft.problem = error
                yield name, draft
