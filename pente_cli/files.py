"""The game files that commands are given, and the options that go with them."""

import contextlib
import io
import sys
from collections.abc import Iterable, Iterator

import click

from pente_cli.failures import warn
from pente_cli.i18n import N_, _, explain
from pente_cli.rule_options import Asked
from pente_core import PenteError, Player, records
from pente_core.records import GameFile, Record, RecordError

turn_option = click.option(
    "--turn",
    type=click.Choice([player.value for player in Player], case_sensitive=False),
    callback=lambda _context, _option, name: name and Player(name),
    help=N_("The side to move, if a position does not say. Black is the first player."),
)


def game_file(path: str, size: int | None, turn: Player | None, asked: Asked) -> GameFile:
    """`-` is standard input."""
    if path == "-" and sys.stdin is None:
        raise click.ClickException(_("there is no game to analyse"))
    return GameFile(sys.stdin.buffer if path == "-" else path, size=size, turn=turn, **asked)


def picked_game(games: GameFile, number: int) -> Record | RecordError:
    """A game with a move after its end comes as its error, which holds the legal part."""
    try:
        return games.game(number)
    except RecordError as error:
        if error.legal_part is None:
            raise
        return error


def pasted_game(text: str, size: int | None, turn: Player | None, asked: Asked) -> Record | RecordError:
    with contextlib.suppress(PenteError):
        return records.parse(text, size=size, turn=turn, **asked)
    with GameFile(io.BytesIO(text.encode(errors="replace")), size=size, turn=turn, **asked) as games:
        if len(games) == 1 and isinstance(error := next(iter(games)), RecordError) and error.legal_part:
            return error
    return records.parse(text, size=size, turn=turn, **asked)


def with_warnings(games: Iterable[Record | PenteError]) -> Iterator[Record | PenteError]:
    """Report each wrong game, and give its legal part in its place if it has one."""
    for game in games:
        if isinstance(game, PenteError):
            warn(_("Warning: {message}").format(message=explain(game)))
        yield getattr(game, "legal_part", None) or game


def assumptions(record: Record) -> str:
    """What the reader had to assume about a position, as sentences."""
    turn = record.tags.get("AssumedTurn")
    side = _("the first player") if turn == Player.BLACK.value else _("the second player")
    sentences = [_("Assumed that {side} is to move: see --turn.").format(side=side)] if turn else []
    return " ".join([*sentences, *[_("Assumed that nothing was captured.")] * ("AssumedPairs" in record.tags)])
