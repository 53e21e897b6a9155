"""The game files that commands are given: the options for reading them, and for choosing some of their games."""

import contextlib
import difflib
import functools
import io
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any

import click

from pente_cli.i18n import N_, _, printable, quoted, without_accents
from pente_core import PenteError, Player, records
from pente_core.records import GameFile, Record, RecordError

Game = Record | PenteError
"""A game of a file, or the error that stands in its place."""

Reading = dict[str, Any]
"""Keywords for the readers of records."""

_RANGE = re.compile(r"([0-9]{1,18})(?:[-–]([0-9]{1,18}))?")
_NAMES_OFFERED = 3

_side_option = functools.partial(
    click.option,
    type=click.Choice([player.value for player in Player], case_sensitive=False),
    callback=lambda _context, _option, name: name and Player(name),
)
colour_option = _side_option(
    "--colour", "--color", help=N_("With --player: only their games with these stones. Black is the first player.")
)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """`--turn` and `--columns-with-i`. The command gets those that were given as one argument, `reading`."""

    @_side_option("--turn", help=N_("The side to move, if a position does not say. Black is the first player."))
    @click.option("--columns-with-i", is_flag=True, help=N_("The moves that are read call the ninth column I, not J."))
    @functools.wraps(command)
    def with_reading(*, turn: Player | None, columns_with_i: bool, **others: Any) -> None:
        given = {"turn": turn, "columns_with_i": columns_with_i}
        command(reading={name: value for name, value in given.items() if value}, **others)

    return with_reading


def source_of(file: str) -> str | IO[bytes]:
    """`-` is standard input."""
    if file == "-" and sys.stdin is None:
        raise click.ClickException(_("there is no game to analyse"))
    return sys.stdin.buffer if file == "-" else file


def picked_game(games: GameFile, number: int) -> Game:
    """A game with a move after its end comes as its error, which holds the legal part."""
    try:
        return games.game(number)
    except RecordError as error:
        if error.legal_part is None:
            raise
        return error


def pasted_game(text: str, reading: Reading) -> Game:
    """As `picked_game`, for the one game in a text."""
    try:
        return records.parse(text, **reading)
    except PenteError:
        with contextlib.suppress(PenteError), GameFile(io.BytesIO(text.encode(errors="replace")), **reading) as games:
            if len(games) == 1:
                return picked_game(games, 1)
        raise


def record_in(game: Game) -> Record | None:
    """The game, or the legal part of a wrong one."""
    return game if isinstance(game, Record) else getattr(game, "legal_part", None)


def losses_in(record: Record, destination: str) -> str:
    """The SGF properties that such a file cannot hold, as a list to show. It is empty if nothing would be lost."""
    return printable(", ".join(records.losses(record, destination)))


def lossless_suffix(record: Record) -> str:
    """PGN's, unless only SGF can hold all of the record."""
    return ".sgf" if records.losses(record, "game.pgn") else ".pgn"


def assumptions(record: Record) -> str:
    """What the reader had to assume about a position, as sentences."""
    sentences = []
    if turn := record.tags.get("AssumedTurn"):
        side = _("the first player") if turn == Player.BLACK.value else _("the second player")
        sentences.append(_("Assumed that {side} is to move: see --turn.").format(side=side))
    if "AssumedPairs" in record.tags:
        sentences.append(_("Assumed that nothing was captured."))
    return " ".join(sentences)


def searchable(text: str) -> str:
    """The text as a search compares it, with no accents and no capitals."""
    return text.lower() if text.isascii() else without_accents(text).casefold()


def game_numbers(text: str) -> list[range]:
    """Read numbers and ranges, such as `1-5,9`."""
    ranges = []
    for part in re.findall(r"[^,\s]+", re.sub(r"\s*([-–])\s*", r"\1", text)) or [""]:
        match = _RANGE.fullmatch(part)
        if match is None or not 1 <= int(match[1]) <= int(match[2] or match[1]):
            problem = _("--game takes numbers from 1 up, such as 3 or 1-5,9, not {text}")
            raise click.UsageError(problem.format(text=quoted(text)))
        ranges.append(range(int(match[1]), int(match[2] or match[1]) + 1))
    return ranges


@dataclass(frozen=True)
class Selection:
    """With no `numbers` and no `player` it takes every game. `colour` is the player's."""

    numbers: Sequence[range] = ()
    player: str | None = None
    colour: Player | None = None

    def __post_init__(self) -> None:
        if self.colour and self.player is None:
            raise click.UsageError(_("--colour needs --player"))

    def side_in(self, record: Record) -> Player | None:
        return None if self.player is None else record.side_of(self.player)

    def of(self, games: Iterable[Game]) -> Iterator[tuple[int, Game]]:
        """The chosen games with their numbers in the file. It ends by raising if what was asked for is not there.

        A game that cannot be read may be anyone's, so its error is passed on.
        """
        last = max((each[-1] for each in self.numbers), default=None)
        others: Counter[str] = Counter()
        number, has_found, is_cut_short = 0, False, False
        for number, game in enumerate(games, 1):
            if not isinstance(game, Record | RecordError):
                # The rest of that file cannot be read, so nothing is known to be missing.
                yield number, game
                is_cut_short = True
            elif not self.numbers or any(number in each for each in self.numbers):
                record = record_in(game)
                if record is None or self.takes(record):
                    has_found |= record is not None
                    yield number, game
                elif not has_found:
                    others.update(name for side in Player if (name := record.name(side).strip()))
            if number == last:
                break
        if is_cut_short:
            return
        if last and number < last:
            problem = _("there is no game {wanted}: the number of games is {count}")
            raise click.ClickException(problem.format(wanted=last, count=number))
        if self.player is not None and not has_found:
            raise click.ClickException(self._absence(self.player, others))

    def takes(self, record: Record) -> bool:
        side = self.side_in(record)
        return self.player is None or (side is not None and self.colour in (None, side))

    def _absence(self, player: str, names: Counter[str]) -> str:
        wanted = searchable(player.strip())

        def nearness(name: str) -> tuple[bool, float, int]:
            """Names that contain it come first. Of two that are as near, the commoner does."""
            plain = searchable(name)
            return wanted in plain, difflib.SequenceMatcher(None, wanted, plain[:100]).ratio(), names[name]

        nearest = sorted(names, key=nearness, reverse=True)[:_NAMES_OFFERED]
        if self.colour and nearest and nearest[0].casefold() == player.strip().casefold():
            text = _("{name} has no game here with that colour")
        elif nearest and self.numbers:
            text = _("{name} played none of those games: the nearest names in them are {names}")
        elif nearest:
            text = _("{name} has no game here: the nearest names are {names}")
        else:
            text = _("{name} has no game here: these games name no players")
        return text.format(name=quoted(player), names=", ".join(map(quoted, nearest)))
