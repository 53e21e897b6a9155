"""`pente analyze`: where a game was won and lost."""

import contextlib
import os
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import click

from pente_cli.failures import warn
from pente_cli.home import open_store
from pente_cli.i18n import N_, _, explain
from pente_cli.reports.analysis import screen, table
from pente_cli.reports.analysis_json import json_line
from pente_cli.reports.progress import Progress
from pente_cli.wording.sides import Sides
from pente_core import PenteError, Player, records
from pente_core.errors import quote
from pente_core.records import Record
from pente_core.records.game_file import Game, games_in
from pente_core.rules.options import MAX_SIZE, MIN_SIZE
from pente_core.study import Analysis, analyze_many
from pente_core.study.analysis import DEFAULT_NODES


class _Settings(NamedTuple):
    nodes: int
    workers: int | None
    as_json: bool
    with_table: bool
    is_tournament: bool
    is_size_given: bool
    is_game_picked: bool
    move: int | None


@click.command()
@click.argument("file", required=False, type=click.Path(allow_dash=True, readable=False))
@click.option("--moves", metavar="TEXT", help=N_("A move list or a position, in place of a file."))
@click.option(
    "--size", type=click.IntRange(MIN_SIZE, MAX_SIZE), metavar="N", help=N_("The board, if the game gives none.")
)
@click.option("--tournament", is_flag=True, help=N_("Apply the tournament rule."))
@click.option("--game", type=click.IntRange(min=1), metavar="N", help=N_("Analyse only this game of the file."))
@click.option("--move", type=int, metavar="N", help=N_("Draw this move, in place of the turning point."))
@click.option("--nodes", default=DEFAULT_NODES, show_default=True, metavar="N", help=N_("The effort for each move."))
@click.option("--workers", type=int, metavar="N", help=N_("Games at once.  [default: enough to fill the cores]"))
@click.option("--table", "with_table", is_flag=True, help=N_("Also list every move with the best one."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print one line of JSON for each game."))
def analyze(
    file: str | None,
    moves: str | None,
    size: int | None,
    tournament: bool,
    game: int | None,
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
    settings = _Settings(nodes, workers, as_json, with_table, tournament, size is not None, game is not None, move)
    if file is not None:
        _refuse_pasted_moves(file)
        with games_in(file, size, game) as (total, games):
            _review(games, total, settings)
    elif moves is not None:
        _review(iter([(1, records.parse(moves, size=size))]), 1, settings)
    else:
        last = open_store().last_round()
        if last is None:
            raise click.ClickException(_("you have not finished a round yet: play one, or give a file or --moves"))
        record = Record(last.board, result="0-1") if last.result == "resigned" else Record(last.board)
        _review(iter([(1, record)]), 1, settings, last.level)


def _refuse_pasted_moves(file: str) -> None:
    with contextlib.suppress(PenteError):
        if not os.path.lexists(file) and records.parse(file).board.moves:
            raise click.UsageError(_("there is no file {name}: give a move list with --moves").format(name=quote(file)))


def _with_tournament_rule(games: Iterator[Game]) -> Iterator[Game]:
    for number, game in games:
        try:
            yield (
                number,
                replace(game, board=game.board.with_rules(replace(game.board.rules, tournament=True)))
                if isinstance(game, Record)
                else game,
            )
        except PenteError as reason:
            yield number, PenteError("game {game}: {reason}", game=number, reason=reason)


def _review(games: Iterator[Game], total: int, settings: _Settings, level: int | None = None) -> None:
    """Print each game's analysis or its error, in order."""
    unprinted: deque[Game] = deque()
    has_failed = has_printed = False

    def good_games() -> Iterator[Record]:
        for number, game in _with_tournament_rule(games) if settings.is_tournament else games:
            unprinted.append((number, game))
            if isinstance(game, Record):
                yield game

    if total > 1 and settings.move is not None:
        raise click.UsageError(_("--move needs one game: pick it with --game"))
    focus = None if level is None else Player.BLACK
    analyses = analyze_many(good_games(), nodes=settings.nodes, workers=settings.workers, focus=focus)
    progress = Progress(total, _("games"))
    with contextlib.closing(analyses), progress if total > 1 else contextlib.nullcontext():
        while (analysis := next(analyses, None)) or unprinted:
            progress.make_room()
            while unprinted and isinstance(error := unprinted[0][1], PenteError):
                warn(_("Error: {message}").format(message=explain(error)))
                unprinted.popleft()
                has_failed = True
            if analysis:
                number = unprinted.popleft()[0]
                gap = "\n" if has_printed and not settings.as_json else ""
                click.echo(gap + _text(analysis, number, total, settings, level))
                has_printed = True
                if total > 1:
                    progress.update(number)
    if has_failed:
        raise click.exceptions.Exit(1)


def _text(analysis: Analysis, number: int, total: int, settings: _Settings, level: int | None) -> str:
    if settings.as_json:
        return json_line(analysis, number)
    record = analysis.record
    is_size_guessed = record.board.moves and not (record.tags or settings.is_size_given or level)
    note = _("Size guessed: see --size.") if is_size_guessed else ""
    shown_number = number if total > 1 or settings.is_game_picked else None
    lines = screen(analysis, Sides(record, level), number=shown_number, note=note, move=settings.move)
    return "\n".join([*table(analysis), "", *lines] if settings.with_table and analysis.moves else lines)
