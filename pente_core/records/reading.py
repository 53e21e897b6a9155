"""Reads games from a file, a stream or a string."""

import contextlib
import dataclasses
import functools
import itertools
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from pente_core.errors import PenteError, quote
from pente_core.records import moves, tag_names
from pente_core.records.record import Record, RecordError
from pente_core.records.splitting import Draft, split_games
from pente_core.records.text import BLOCK, NotTextError, decoded_lines, lines_of
from pente_core.rules import Board, Rules

# An archive with entries, and an empty one.
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")

_Found = Iterator[tuple[str, Draft]]
"""Games, each with the name of its zip entry or an empty string."""


def read(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    size: int | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """The games of a PGN file, a zip file or a move list, one at a time. `source` is a path or an open file.

    `size` is the board for games that have no `Size` tag. A wrong game raises `RecordError`, unless
    `on_error` is given: then the error goes to that function, and reading goes on with the next game.
    """
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise PenteError("expected a path or an open file, not {value}", value=quote(source))
    if on_error is not None and not callable(on_error):
        raise PenteError("on_error must be a function, not {value}", value=quote(on_error))
    return _records(games_or_errors(source, checked_size(size)), on_error)


def parse(text: str, *, size: int | None = None, tournament: bool = False) -> Record:
    """The one game in a string: a move list, PGN, or the text of `Board.position()`.

    `size` is as for `read`, and `tournament` applies that rule.
    """
    if not isinstance(text, str):
        raise PenteError("expected text, not {value}", value=quote(text))
    size = checked_size(size)
    drafts = list(itertools.islice(split_games(lines_of([text])), 2))
    if len(drafts) > 1:
        raise PenteError("this text holds more than one game")
    return _record(drafts[0] if drafts else Draft(), size, tournament=tournament)


def checked_size(size: int | None) -> int | None:
    return None if size is None else Rules(size=size).size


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


def games_or_errors(
    source: str | os.PathLike[str] | IO[Any], size: int | None, *, tournament: bool = False
) -> Iterator[Record | RecordError]:
    with opened(source) if isinstance(source, str | os.PathLike) else contextlib.nullcontext(source) as stream:
        for number, (entry, draft) in enumerate(_in_stream(stream), 1):
            try:
                game: Record | RecordError = _record(draft, size, tournament=tournament)
            except PenteError as reason:
                if entry:
                    game = RecordError(
                        "game {game} ({entry}): {reason}", game=number, entry=quote(entry), reason=reason
                    )
                else:
                    game = RecordError("game {game}: {reason}", game=number, reason=reason)
                game.game = number
            yield game


def opened(path: str | os.PathLike[str]) -> IO[bytes]:
    if "\0" in os.fspath(path):
        raise PenteError("{path} is not a file name", path=quote(path))
    try:
        return Path(path).open("rb")
    except FileNotFoundError:
        raise PenteError("there is no file {name}", name=quote(os.fspath(path))) from None


def _in_stream(stream: IO[Any]) -> _Found:
    head = stream.read(BLOCK)
    blocks = itertools.chain([head], iter(lambda: stream.read(BLOCK), head[:0]))
    if isinstance(head, str) or not head.startswith(_ZIP_MARKS):
        lines = lines_of(blocks) if isinstance(head, str) else decoded_lines(blocks)
        yield from (("", draft) for draft in split_games(lines))
    elif stream.seekable():
        yield from _in_zip(stream)
    else:
        import tempfile  # Like zipfile, it is slow to load and seldom needed.

        # A zip file's directory is at its end.
        with tempfile.TemporaryFile() as copy:
            copy.writelines(blocks)
            yield from _in_zip(copy)


def _in_zip(stream: IO[bytes]) -> _Found:
    from pente_core.records.archive import entries, must_hold_games

    for name, blocks in entries(stream):
        try:
            for draft in split_games(decoded_lines(blocks), must_hold_games=must_hold_games(name)):
                yield name, draft
        except PenteError as error:
            if must_hold_games(name) or not isinstance(error, NotTextError):
                draft = Draft()
                draft.problem = error
                yield name, draft


def _record(draft: Draft, size: int | None, *, tournament: bool) -> Record:
    record = _as_written(draft, size)
    if not tournament:
        return record
    rules = dataclasses.replace(record.board.rules, tournament=True)
    return dataclasses.replace(record, board=record.board.with_rules(rules))


def _as_written(draft: Draft, size: int | None) -> Record:
    tags, text = draft.tags, " ".join(draft.lines)
    tag_names.check_game(tags.get(tag_names.GAME, ""))
    if draft.problem:
        raise draft.problem
    if moves.is_position(text):
        return Record(Board.from_position(text), tags, draft.result)
    words = moves.move_words(text)
    if tag_names.POSITION in tags:
        board = Board.from_position(tags[tag_names.POSITION])
    else:
        size = size or (tag_names.SITE_SIZE if tags else moves.likely_size(words))
        board = Board(
            (), _rules(tags.get(tag_names.SIZE, str(size)), tags.get(tag_names.OPENING_RULE) == tag_names.TOURNAMENT)
        )
    moves.play(board, words)
    return Record(board, tags, draft.result)


@functools.lru_cache(maxsize=64)
def _rules(size: str, tournament: bool) -> Rules:
    width, _, height = size.strip().lower().replace("×", "x").partition("x")
    if not (width.isascii() and width.isdigit() and len(width) <= 2 and height in ("", width)):
        raise PenteError("the Size tag must be a number such as 13, not {value}", value=quote(size))
    return Rules(size=int(width), tournament=tournament)
