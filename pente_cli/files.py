"""The game files that commands are given, and the options that go with them."""

import contextlib
import functools
import io
import sys
from collections.abc import Callable
from typing import IO, Any

import click

from pente_cli.failures import warn
from pente_cli.i18n import N_, _, explain, printable
from pente_core import PenteError, Player, records
from pente_core.records import GameFile, Record, RecordError

Game = Record | PenteError
"""A game of a file, or the error that stands in its place."""

Reading = dict[str, Any]
"""Keywords for the readers of records."""

_turn_option = click.option(
    "--turn",
    type=click.Choice([player.value for player in Player], case_sensitive=False),
    help=N_("The side to move, if a position does not say. Black is the first player."),
)
_columns_option = click.option(
    "--columns-with-i", is_flag=True, help=N_("The moves that are read call the ninth column I, not J.")
)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """`--turn` and `--columns-with-i`. The command gets those that were given as one argument, `reading`."""

    @functools.wraps(command)
    def with_reading(*, turn: str | None, columns_with_i: bool, **others: Any) -> None:
        given = {"turn": turn and Player(turn), "columns_with_i": columns_with_i}
        command(reading={name: value for name, value in given.items() if value}, **others)

    return _turn_option(_columns_option(with_reading))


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


def warn_of_faults(game: Game, number: int) -> None:
    if isinstance(game, PenteError):
        warn(_("Warning: {message}").format(message=explain(game)))
    if (record := record_in(game)) and record.overruled_result:
        text = _("Warning: game {number} is marked {marked}, but its moves end in {result}, which is what counts")
        warn(text.format(number=number, marked=record.overruled_result, result=record.result))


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
