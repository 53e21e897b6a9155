"""`pente analyze`: where a game was won and lost."""

import contextlib
import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import click

from pente_cli.defaults import default_of
from pente_cli.failures import warn
from pente_cli.home import past_round
from pente_cli.i18n import N_, _, explain, quoted
from pente_cli.reports.analysis import screen, table
from pente_cli.reports.analysis_json import json_line
from pente_cli.reports.progress import Progress
from pente_cli.wording.sides import Sides
from pente_core import PenteError, Player, records
from pente_core.game import Round
from pente_core.records import GameFile, Record
from pente_core.study import Analysis, analyze_many

_NODES = default_of(analyze_many, "nodes")


class _Settings(NamedTuple):
    nodes: int
    workers: int | None
    as_json: bool
    with_table: bool
    is_size_given: bool
    picked_game: int | None
    picked_round: int | None
    move: int | None


@click.command()
@click.argument("file", required=False, type=click.Path(allow_dash=True, readable=False))
@click.option("--moves", metavar="TEXT", help=N_("A move list or a position, in place of a file."))
@click.option("--size", type=int, metavar="N", help=N_("The board, if the game gives none."))
@click.option("--tournament", is_flag=True, help=N_("Apply the tournament rule."))
@click.option("--game", type=click.IntRange(min=1), metavar="N", help=N_("Analyse only this game of the file."))
@click.option(
    "--round", "round_number", type=int, metavar="N", help=N_("Analyse this round of 'pente stats --rounds'.")
)
@click.option("--move", type=int, metavar="N", help=N_("Draw this move, in place of the turning point."))
@click.option("--nodes", default=_NODES, show_default=True, metavar="N", help=N_("The effort for each move."))
@click.option("--workers", type=int, metavar="N", help=N_("Games at once.  [default: enough to fill the cores]"))
@click.option("--table", "with_table", is_flag=True, help=N_("Also list every move with the best one."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print one line of JSON for each game."))
def analyze(
    file: str | None,
    moves: str | None,
    size: int | None,
    tournament: bool,
    game: int | None,
    round_number: int | None,
    move: int | None,
    nodes: int,
    workers: int | None,
    with_table: bool,
    as_json: bool,
) -> None:
    """Show where a game was won and lost.

    FILE is PGN, a zip download from pente.org, or a move list, and - is standard input.
    With no FILE and no --moves, the game is your last round.

    \b
    Examples:
      pente analyze download.zip --game 3
      pente analyze --moves "K10 L9 K12 M10"
    """
    if file is not None and moves is not None:
        raise click.UsageError(_("give a file or --moves, not both"))
    if file is None and game is not None:
        raise click.UsageError(_("--game needs a file"))
    if round_number is not None and (file is not None or moves is not None):
        raise click.UsageError(_("--round brings its own game, so it takes no file or --moves"))
    settings = _Settings(nodes, workers, as_json, with_table, size is not None, game, round_number, move)
    if file is not None:
        _refuse_pasted_moves(file)
        if file == "-" and sys.stdin is None:
            raise click.ClickException(_("there is no game to analyse"))
        with GameFile(sys.stdin.buffer if file == "-" else file, size=size, tournament=tournament) as games:
            _review([games.game(game)] if game else games, 1 if game else len(games), settings)
    elif moves is not None:
        _review([records.parse(moves, size=size, tournament=tournament)], 1, settings)
    elif finished := past_round(round_number):
        board = finished.board.with_rules(replace(finished.board.rules, tournament=True)) if tournament else None
        _review([replace(finished.record(), board=board or finished.board, tags={})], 1, settings, finished)
    else:
        raise click.ClickException(_("you have not finished a round yet: play one, or give a file or --moves"))


def _refuse_pasted_moves(file: str) -> None:
    with contextlib.suppress(PenteError):
        if not os.path.lexists(file) and records.parse(file).board.moves:
            raise click.UsageError(
                _("there is no file {name}: give a move list with --moves").format(name=quoted(file))
            )


def _review(games: Iterable[Record | PenteError], total: int, settings: _Settings, own: Round | None = None) -> None:
    """Print each game's analysis or its error, in order."""
    if total == 0:
        raise click.ClickException(_("there is no game to analyse"))
    if total > 1 and settings.move is not None:
        raise click.UsageError(_("--move needs one game: pick it with --game"))
    progress, failures = Progress(total, _("games")), 0

    def on_error(error: PenteError) -> None:
        nonlocal failures
        failures += 1
        progress.make_room()
        warn(_("Error: {message}").format(message=explain(error)))

    focus = Player.BLACK if own else None
    analyses = analyze_many(games, nodes=settings.nodes, workers=settings.workers, focus=focus, on_error=on_error)
    with contextlib.closing(analyses), progress if total > 1 else contextlib.nullcontext():
        for printed, analysis in enumerate(analyses):
            number = settings.picked_game or printed + failures + 1
            progress.make_room()
            click.echo("\n" * (printed > 0 and not settings.as_json) + _text(analysis, number, total, settings, own))
            if total > 1:
                progress.update(number)
    if failures:
        raise click.exceptions.Exit(1)


def _text(analysis: Analysis, number: int, total: int, settings: _Settings, own: Round | None) -> str:
    if settings.as_json:
        return json_line(analysis, number)
    record = analysis.record
    is_size_guessed = record.board.moves and not (record.tags or settings.is_size_given or own)
    note = _("Size guessed: see --size.") if is_size_guessed else ""
    shown_number = settings.picked_round or (number if total > 1 or settings.picked_game else None)
    sides = Sides(record, own.level if own else None)
    lines = screen(analysis, sides, number=shown_number, note=note, move=settings.move)
    return "\n".join([*table(analysis), "", *lines] if settings.with_table and analysis.moves else lines)
