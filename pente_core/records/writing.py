"""Writes games to a file, with the tags that describe them."""

import io
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

from pente_core.errors import PenteError, quote
from pente_core.records import tag_names
from pente_core.records.limits import LONGEST_GAME, LONGEST_LINE
from pente_core.records.pgn import pgn_of
from pente_core.records.record import Record, result_named
from pente_core.records.sgf import sgf_of
from pente_core.rules import Board
from pente_core.rules.options import OPENINGS
from pente_core.rules.replay import start_of
from pente_core.support.system import whole_addition, whole_file

_NAME = re.compile(r"\w[\w .:/+#='\u2019?-]{0,79}")
# Control characters, the other line breaks of Unicode, and halves of characters.
_NOT_ONE_LINE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def write(
    records: Iterable[Record | Board] | Record | Board,
    destination: str | os.PathLike[str] | IO[str],
    *,
    append: bool = False,
) -> int:
    """Write records or boards to a path or an open text file, and return how many were written.

    A name that ends in `.sgf` gets SGF, and anything else PGN. Lines end in CRLF, which pente.org needs.
    A file at the path is replaced only once every game is on the disk, so a failure leaves it as it was.
    With `append` the games are added to its end, all of them or none.
    """
    games = [records] if isinstance(records, Record | Board) else records
    if not isinstance(games, Iterable):
        raise PenteError("expected records or boards, not {value}", value=quote(records))
    is_path = isinstance(destination, str | os.PathLike)
    name = destination if is_path else getattr(destination, "name", "")
    text_of = sgf_of if isinstance(name, str | os.PathLike) and os.fspath(name).lower().endswith(".sgf") else pgn_of
    if isinstance(destination, str | os.PathLike) and "\0" not in os.fspath(destination):
        with (whole_addition if append else whole_file)(Path(destination)) as stream:
            return _write_each(games, text_of, lambda text: stream.write(text.replace("\n", "\r\n").encode()), append)
    if not hasattr(destination, "write"):
        raise PenteError("expected a path or an open file, not {value}", value=quote(destination))
    # On Windows a text file makes CRLF by itself.
    line_end = "\n" if os.linesep == "\r\n" and isinstance(destination, io.TextIOWrapper) else "\r\n"
    return _write_each(games, text_of, lambda text: destination.write(text.replace("\n", line_end)), append)


def _write_each(
    games: Iterable[Record | Board],
    text_of: Callable[[Record, dict[str, str]], str],
    put: Callable[[str], object],
    is_addition: bool,
) -> int:
    count = 0
    for count, game in enumerate(games, 1):
        try:
            record = game if isinstance(game, Record) else Record(game)
            text = text_of(record, _all_tags(record))
            lines = text.encode().split(b"\n")
            if len(text) + len(lines) >= LONGEST_GAME or max(map(len, lines)) > LONGEST_LINE:
                raise PenteError("the tags or comments are too long to be read again")
        except PenteError as error:
            raise PenteError("game {game}: {reason}", game=count, reason=error) from None
        # A blank line parts the games, and one that is added ends with it, ready for the next.
        put(text + "\n" if is_addition else text if count == 1 else "\n" + text)
    return count


def _all_tags(record: Record) -> dict[str, str]:
    """The record's own tags, with those that describe its board and result put right."""
    tags = {}
    for name, value in record.tags.items():
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise PenteError("{name} cannot be the name of a tag", name=quote(name))
        if not isinstance(value, str) or _NOT_ONE_LINE.search(value):
            raise PenteError(
                "the tag {name} must be one line of text with no control characters, not {value}",
                name=quote(name),
                value=quote(value),
            )
        tags[tag_names.usual_name(name)] = value
    start, rules = start_of(record.board), record.board.rules
    game = tag_names.game_for(rules)
    # Another spelling of the same game stays, such as its Speed form.
    if (tag_names.game_named(tags.setdefault(tag_names.GAME, game.name)) or tag_names.SITE_GAMES[0]) != game:
        tags[tag_names.GAME] = game.name
    if tag_names.RESULT not in tags or result_named(tags[tag_names.RESULT]) != record.result:
        tags[tag_names.RESULT] = record.result
    if rules.size != tag_names.SITE_SIZE or tag_names.SIZE in tags:
        tags[tag_names.SIZE] = str(rules.size)
    if rules.opening != game.opening:
        tags[tag_names.OPENING_RULE] = str(rules.opening)
    elif tags.get(tag_names.OPENING_RULE) in OPENINGS:
        del tags[tag_names.OPENING_RULE]
    if tag_names.POSITION in tags or start != Board((), rules):
        tags[tag_names.POSITION] = start.position()
    return tags
