"""Games from a path, a stream, a zip file or a string, and games to a file."""

import contextlib
import io
import itertools
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, Self, TypeVar

from pente_core.errors import PenteError, checked_callback, checked_path, quote, whole_number
from pente_core.records.builder import Draft, Options, record_of
from pente_core.records.record import Record, RecordError
from pente_core.records.sgf import only_in_sgf, sgf_of
from pente_core.records.splitting import Splitter
from pente_core.records.text import LONGEST_GAME, LONGEST_LINE, wide_encoding
from pente_core.rules import Board, Player, Rules
from pente_core.support.system import whole_addition, whole_file
from pente_core.support.text import NotTextError

LARGEST_ZIP_ENTRY_MB = 200
_BLOCK = 16_384
# An archive with entries, and an empty one.
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_MOST_OTHER_TEXTS = 1000

_Path = str | os.PathLike[str]
_OnError = Callable[[RecordError], object] | None
_Blocks = Generator[Any, None, None]
_Drafts = Generator[Draft, None, None]
_Item = TypeVar("_Item")


def read(
    source: _Path | IO[bytes] | IO[str],
    *,
    size: int | None = None,
    turn: Player | None = None,
    variant: str | None = None,
    columns_with_i: bool = False,
    on_error: _OnError = None,
) -> Iterator[Record]:
    """The games of a PGN, SGF or zip file or of pasted text, one at a time. `source` is a path or an open file.

    A missing file raises `PenteError`, and one that the system cannot read `OSError`.
    `size` and `variant` are for games that give none, and `turn` is the side to move in positions that name none.
    `columns_with_i` says that the ninth column of move lists and PGN is called I.
    A game that pente.org rated gets the tournament rule, unless its moves break it.
    A wrong game raises `RecordError`, unless `on_error` is given: then the error goes to that function, and
    reading goes on with the next game.
    """
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise PenteError("expected a path or an open file, not {value}", value=quote(source))
    checked_callback("on_error", on_error)
    options = _options(size, turn, variant, None, False, columns_with_i)
    return _without_errors(_games(_drafts(_blocks(source), options)), on_error)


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
    options = _options(size, turn, variant, opening, tournament, columns_with_i)
    drafts = list(itertools.islice(Splitter(iter([text]), options), 2))
    if len(drafts) > 1:
        raise PenteError("this text holds more than one game")
    return record_of(drafts[0] if drafts else Draft(options))


class GameFile:
    """The games of a path or an open binary file, which may be a pipe. Use it in a `with` block.

    Iterating gives a `Record` for each game, and the error in place of one that is wrong. An error that is not a
    `RecordError` ends the reading. `len` reads the whole file once. The options are those of `parse`.
    A path is read anew each time, so it may be written to inside the block.
    """

    def __init__(
        self,
        source: _Path | IO[bytes],
        *,
        size: int | None = None,
        turn: Player | None = None,
        variant: str | None = None,
        opening: str | None = None,
        tournament: bool = False,
        columns_with_i: bool = False,
    ) -> None:
        self._options = _options(size, turn, variant, opening, tournament, columns_with_i)
        self._closing = contextlib.ExitStack()
        self._counts: dict[object, int] = {}
        self._path = self._pipe = None
        self._stream = self._closing.enter_context(_opened(source)) if isinstance(source, str | os.PathLike) else source
        if not self._stream.seekable():
            import tempfile  # Slow to load, and seldom needed.

            # What is read from a pipe is kept, so that it can be read again.
            self._pipe, self._stream = self._stream, self._closing.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._start = self._stream.tell()
        if isinstance(source, str | os.PathLike) and Path(source).is_file():
            # Windows cannot replace an open file, so this one is open only while it is being read.
            self._path = Path(source).absolute()
            self._closing.close()

    def __iter__(self) -> Iterator[Record | PenteError]:
        try:
            yield from _games(self._drafts())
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
            yield from (draft.tags for draft in self._drafts())
        except PenteError:
            yield {}  # In the place of the error that ends the reading.

    def game(self, number: int) -> Record:
        """The game with this number, from 1. Raises if it is wrong or missing."""
        wanted, count = whole_number("game", number, 1, sys.maxsize), 0
        for count, draft in enumerate(self._drafts(), 1):
            if count == wanted:
                if isinstance(game := _game(count, draft), RecordError):
                    raise game
                return game
        raise PenteError("there is no game {wanted}: the number of games is {count}", wanted=wanted, count=count)

    def _drafts(self) -> _Drafts:
        blocks = _blocks(self._path) if self._path else self._blocks_from_start()
        self._closing.callback(blocks.close)
        return _drafts(blocks, self._options)

    def _blocks_from_start(self) -> _Blocks:
        """Each reading keeps its own place, so one may start while another is under way."""
        place = self._start
        while True:
            self._stream.seek(place)
            if not (block := self._stream.read(_BLOCK)) and self._pipe:
                self._stream.write(block := self._pipe.read(_BLOCK))
            if not block:
                return
            place = self._stream.tell()
            yield block

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()


def write(
    records: Iterable[Record | Board | PenteError] | Record | Board,
    destination: _Path | IO[str],
    *,
    append: bool = False,
    on_error: _OnError = None,
) -> int:
    """Write records or boards to a path or an open text file, and return how many were written.

    A name that ends in `.sgf` gets SGF, and anything else PGN. Lines end in CRLF, which pente.org needs.
    A file at the path is replaced only once every game is on the disk, so a failure leaves it as it was.
    With `append` the games are added to its end, all of them or none. A file in UTF-16, or not of text, is refused.
    A game that cannot be written raises `RecordError`, unless `on_error` is given: then the error goes to that
    function, and the other games are written. So does an error that a `GameFile` gives in the place of a game.
    """
    games = [records] if isinstance(records, Record | Board) else records
    if not isinstance(games, Iterable):
        raise PenteError("expected records or boards, not {value}", value=quote(records))
    checked_callback("on_error", on_error)
    text_of = sgf_of if _is_sgf(destination) else str
    texts = _without_errors((_text(game, number, text_of) for number, game in enumerate(games, 1)), on_error)
    if isinstance(destination, str | os.PathLike):
        path = checked_path(destination)
        lead = "\n" if append and _lacks_line_end(path) else ""
        with (whole_addition if append else whole_file)(path) as stream:
            return _put(texts, lambda text: stream.write(text.replace("\n", "\r\n").encode()), lead, append)
    if not hasattr(destination, "write"):
        raise PenteError("expected a path or an open file, not {value}", value=quote(destination))
    # On Windows a text file makes CRLF by itself.
    line_end = "\n" if os.linesep == "\r\n" and isinstance(destination, io.TextIOWrapper) else "\r\n"
    return _put(texts, lambda text: destination.write(text.replace("\n", line_end)), "", append)


def losses(record: Record, destination: _Path | IO[str]) -> list[str]:
    """The names of the record's SGF properties that `write` would leave out there. SGF itself loses nothing."""
    if not isinstance(record, Record):
        raise PenteError("expected a Record, not {value}", value=quote(record))
    return [] if _is_sgf(destination) else only_in_sgf(record)


def _options(
    size: int | None, turn: Player | None, variant: str | None, opening: str | None, tournament: bool, with_i: bool
) -> Options:
    given: dict[str, Any] = {"variant": variant, "opening": opening, "tournament": True if tournament else None}
    rules = Rules(**{name: value for name, value in given.items() if value is not None})
    size = None if size is None else Rules(size=size).size
    return Options(size, turn and Player(turn), variant, rules.opening if opening or tournament else None, bool(with_i))


def _without_errors(items: Generator[_Item | RecordError, None, None], on_error: _OnError) -> Iterator[_Item]:
    # Otherwise an error that someone keeps would hold the file open.
    with contextlib.closing(items):
        for item in items:
            if not isinstance(item, RecordError):
                yield item
            elif on_error is None:
                raise item
            else:
                on_error(item)


def _error(number: int, reason: PenteError, entry: str = "", legal_part: Record | None = None) -> RecordError:
    if entry:
        error = RecordError("game {game} ({entry}): {reason}", game=number, entry=quote(entry), reason=reason)
    else:
        error = RecordError("game {game}: {reason}", game=number, reason=reason)
    error.game, error.legal_part = number, legal_part
    return error


def _game(number: int, draft: Draft) -> Record | RecordError:
    try:
        return record_of(draft)
    except PenteError as reason:
        return _error(number, reason, draft.entry, draft.legal_part)


def _games(drafts: _Drafts) -> Generator[Record | RecordError, None, None]:
    with contextlib.closing(drafts):
        yield from itertools.starmap(_game, enumerate(drafts, 1))


def _opened(path: _Path) -> IO[bytes]:
    try:
        return checked_path(path).open("rb")
    except FileNotFoundError:
        raise PenteError("there is no file {name}", name=quote(os.fspath(path))) from None


def _blocks(source: _Path | IO[Any]) -> _Blocks:
    with _opened(source) if isinstance(source, str | os.PathLike) else contextlib.nullcontext(source) as stream:
        while block := stream.read(_BLOCK):
            yield block


def _drafts(blocks: _Blocks, options: Options) -> _Drafts:
    """Each game of a file."""
    with contextlib.closing(blocks):
        head = next(blocks, "")
        is_zip = isinstance(head, bytes) and head.startswith(_ZIP_MARKS)
        yield from (_in_zip if is_zip else _in_text)(itertools.chain([head], blocks), options)


def _in_text(blocks: Iterator[Any], options: Options) -> Iterator[Draft]:
    """Other text is a wrong game in a file of games, and a file with nothing else is refused as a whole."""
    drafts, waiting = iter(Splitter(blocks, options)), []
    for draft in itertools.islice(drafts, _MOST_OTHER_TEXTS):
        waiting.append(draft)
        if not draft.is_other_text:
            return itertools.chain(waiting, drafts)
    if waiting:
        raise _no_game_error()
    return drafts


def _no_game_error() -> PenteError:
    return NotTextError("this file is in no format that we read, such as PGN, SGF or a list of moves")


def _in_zip(blocks: Iterator[Any], options: Options) -> Iterator[Draft]:
    # They are slow to load, and seldom needed.
    import tempfile
    import zipfile
    import zlib

    @contextlib.contextmanager
    def damage_refused() -> Iterator[None]:
        try:
            yield
        # A wrong offset shows as a failed seek, and a wrong name as a failure to decode.
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError):
            raise PenteError("the zip file is damaged") from None

    def unpacked(entry: zipfile.ZipInfo) -> Iterator[bytes]:
        # A false size is harmless: zipfile stops there, and the checksum fails.
        if entry.file_size > LARGEST_ZIP_ENTRY_MB * 10**6:
            raise PenteError("this zip entry unpacks to more than the limit of {limit} MB", limit=LARGEST_ZIP_ENTRY_MB)
        # The first flag is for a password. Python unpacks bzip2 and LZMA with no bound on the memory of one read.
        if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise PenteError("this zip entry has a password or an unusual compression: unpack the zip file first")
        with damage_refused(), archive.open(entry) as stream:
            yield from _blocks(stream)

    # A zip file's directory is at its end, where a pipe cannot go and come back from.
    with tempfile.SpooledTemporaryFile(10**7) as copy:
        for block in blocks:
            copy.write(block)
        with damage_refused():
            archive = zipfile.ZipFile(copy)
        is_any_found = not archive.infolist()
        for entry in archive.infolist():
            *folders, name = entry.filename.lower().replace("\\", "/").split("/")
            # The site's downloads have a binary `player/<id>` beside each `game/<id>`.
            is_player = folders[-1:] == ["player"] and name.isdigit()
            if name and not name.startswith(".") and "__macosx" not in folders and not is_player:
                must_hold_games = name.endswith((".pgn", ".sgf")) or folders[-1:] == ["game"]
                for draft in _in_entry(unpacked(entry), options, must_hold_games):
                    draft.entry, is_any_found = entry.filename, True
                    yield draft
        if not is_any_found:
            raise _no_game_error()


def _in_entry(blocks: Iterator[bytes], options: Options, must_hold_games: bool) -> Iterator[Draft]:
    """A fault ends only its own entry. One whose name does not promise games may be anything."""
    try:
        for draft in _in_text(blocks, options):
            if must_hold_games or draft.tags or draft.size or draft.start or len(draft.line.moves) > 1:
                yield draft
    except PenteError as error:
        if must_hold_games or not isinstance(error, NotTextError):
            yield Draft(options, error)


def _is_sgf(destination: _Path | IO[str]) -> bool:
    name = destination if isinstance(destination, str | os.PathLike) else getattr(destination, "name", "")
    return isinstance(name, str | os.PathLike) and os.fspath(name).lower().endswith(".sgf")


def _text(game: Record | Board | PenteError, number: int, text_of: Callable[[Record], str]) -> str | RecordError:
    if isinstance(game, RecordError):
        return game
    if isinstance(game, PenteError):
        raise game  # It ended the reading, so an unknown number of games would be lost.
    try:
        text = text_of(game if isinstance(game, Record) else Record(game))
    except PenteError as reason:
        return _error(number, reason)
    lines = text.encode().split(b"\n")
    if len(text) + len(lines) >= LONGEST_GAME or max(map(len, lines)) > LONGEST_LINE:
        return _error(number, PenteError("the tags or comments are too long to be read again"))
    return text


def _lacks_line_end(path: Path) -> bool:
    """Whether a file's last line would run into the games that are added. Raises if they would spoil the file."""
    if not (path.is_file() and path.stat().st_size):
        return False
    with path.open("rb") as file, contextlib.suppress(NotTextError):
        if not wide_encoding(file.read(_BLOCK)):
            file.seek(-1, os.SEEK_END)
            return file.read() != b"\n"
    raise PenteError("games can be added only to a text file in UTF-8, and {name} is not one", name=quote(path.name))


def _put(texts: Iterable[str], put: Callable[[str], object], lead: str, is_addition: bool) -> int:
    count = 0
    for count, text in enumerate(texts, 1):  # noqa: B007 (it is returned)
        # A blank line separates the games, and one that is added ends with it, ready for the next.
        put(lead + text + "\n" * is_addition)
        lead = "" if is_addition else "\n"
    return count
