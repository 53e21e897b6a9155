"""`pente analyze`: where a game was won and lost."""

import collections
import contextlib
import itertools
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import click

from pente_cli.defaults import default_of
from pente_cli.failures import warn
from pente_cli.files import assumptions, game_file, pasted_game, picked_game, turn_option
from pente_cli.home import past_round
from pente_cli.i18n import N_, _, explain, quoted
from pente_cli.reports.analysis import screen, table
from pente_cli.reports.analysis_json import json_line
from pente_cli.reports.collection import RepeatedMistakes
from pente_cli.reports.progress import ProgressLine
from pente_cli.reports.remarked import remarked
from pente_cli.rule_options import Asked, rule_options
from pente_cli.wording.moments import worth
from pente_cli.wording.sides import Sides
from pente_core import PenteError, Player, Rules, records
from pente_core.game import Round
from pente_core.records import Record
from pente_core.study import Analysis, analyze_many, analyze_position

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
    out: str | None
    position: dict[str, Any] | None


@click.command()
@click.argument("file", required=False, type=click.Path(allow_dash=True, readable=False))
@click.option("--moves", metavar="TEXT", help=N_("A move list or a position, in place of a file."))
@click.option("--size", type=int, metavar="N", help=N_("The board, if the game gives none."))
@rule_options
@turn_option
@click.option("--game", type=click.IntRange(min=1), metavar="N", help=N_("Analyse only this game of the file."))
@click.option(
    "--round", "round_number", type=int, metavar="N", help=N_("Analyse this round of 'pente stats --rounds'.")
)
@click.option("--move", type=int, metavar="N", help=N_("Draw this move, in place of the turning point."))
@click.option("--nodes", default=_NODES, show_default=True, metavar="N", help=N_("The effort for each move."))
@click.option("--workers", type=int, metavar="N", help=N_("Games at once.  [default: enough to fill the cores]"))
@click.option("--position", is_flag=True, help=N_("Think only about the last position."))
@click.option("--seconds", type=float, metavar="S", help=N_("With --position: think this long.  [default: 5]"))
@click.option("--lines", type=int, metavar="N", help=N_("With --position: show this many lines.  [default: 3]"))
@click.option("--out", metavar="FILE", help=N_("Also write the games with their remarks, as PGN or SGF."))
@click.option("--table", "with_table", is_flag=True, help=N_("Also list every move with the best one."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print one line of JSON for each game."))
def analyze(
    file: str | None,
    moves: str | None,
    size: int | None,
    asked: Asked,
    turn: Player | None,
    game: int | None,
    round_number: int | None,
    move: int | None,
    nodes: int,
    workers: int | None,
    position: bool,
    seconds: float | None,
    lines: int | None,
    out: str | None,
    with_table: bool,
    as_json: bool,
) -> None:
    """Show where a game was won and lost.

    FILE is PGN, SGF, a zip download from pente.org, or a move list, and - is standard input.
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
    if not position and (seconds is not None or lines is not None):
        raise click.UsageError(_("--seconds and --lines need --position"))
    if position and (move is not None or out is not None or with_table):
        raise click.UsageError(_("--position reviews no moves, so it takes no --move, --out or --table"))
    if out and file and os.path.realpath(out) == os.path.realpath(file):
        raise click.UsageError(_("--out would replace the games that it reads: give another name"))
    has_nodes = click.get_current_context().get_parameter_source("nodes") is not click.core.ParameterSource.DEFAULT
    limits = {"seconds": seconds, "nodes": nodes if has_nodes else None} | ({} if lines is None else {"lines": lines})
    settings = _Settings(
        nodes,
        workers,
        as_json,
        with_table,
        size is not None,
        game,
        round_number,
        move,
        out,
        limits if position else None,
    )
    if file is not None:
        _refuse_pasted_moves(file)
        with game_file(file, size, turn, asked) as games:
            _review([picked_game(games, game)] if game else games, 1 if game else len(games), settings)
    elif moves is not None:
        _review([pasted_game(moves, size, turn, asked)], 1, settings)
    elif finished := past_round(round_number):
        asked.setdefault("opening", finished.board.rules.opening)
        board = finished.board.with_rules(Rules(**asked))
        _review([replace(finished.record(), board=board, tags={})], 1, settings, finished)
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
    if total > 1 and (settings.move is not None or settings.position is not None):
        raise click.UsageError(_("--move and --position need one game: pick it with --game"))
    progress, mistakes = ProgressLine(_("games")), RepeatedMistakes()
    failures = left_out = 0

    def on_error(error: PenteError) -> None:
        nonlocal failures, left_out
        failures, left_out = failures + 1, left_out + (getattr(error, "legal_part", None) is None)
        progress.make_room()
        warn(_("Error: {message}").format(message=explain(error)))

    def printed() -> Iterator[Analysis]:
        for count, analysis in enumerate(analyses):
            number = settings.picked_game or count + left_out + 1
            progress.make_room()
            click.echo("\n" * (count > 0 and not settings.as_json) + _text(analysis, number, total, settings, own))
            mistakes.add(analysis, number)
            if total > 1:
                progress.update(number, total)
            yield analysis

    if settings.position is None:
        focus = Player.BLACK if own else None
        analyses = analyze_many(games, nodes=settings.nodes, workers=settings.workers, focus=focus, on_error=on_error)
    else:
        analyses = _last_positions(games, settings.position, on_error)
    with contextlib.closing(analyses), progress:
        if total > 1:
            progress.update(0, total)
        if settings.out is None:
            collections.deque(printed(), maxlen=0)
        elif first := next(each := printed(), None):
            level = own.level if own else None
            records.write(
                (remarked(one, Sides(one.record, level)) for one in itertools.chain([first], each)), settings.out
            )
    if total > 1 and not settings.as_json and (summary := mistakes.lines()):
        click.echo("\n".join(["", *summary]))
    if failures:
        raise click.exceptions.Exit(1)


def _last_positions(
    games: Iterable[Record | PenteError], limits: dict[str, Any], on_error: Callable[[PenteError], None]
) -> Generator[Analysis, None, None]:
    line = ProgressLine()

    def show(analysis: Analysis, depth: int) -> None:
        best, number = analysis.candidates[0], len(analysis.record.board.moves) + 1
        line.tell(_("Depth {depth}: {move} ({worth})").format(depth=depth, move=best.move, worth=worth(best, number)))

    for game in games:
        if isinstance(game, PenteError):
            on_error(game)
        else:
            with line:
                analysis = analyze_position(game, **limits, progress=show)
            yield analysis


def _text(analysis: Analysis, number: int, total: int, settings: _Settings, own: Round | None) -> str:
    if settings.as_json:
        return json_line(analysis, number)
    record = analysis.record
    is_size_guessed = record.board.moves and not (record.tags or settings.is_size_given or own)
    note = _("Size guessed: see --size.") if is_size_guessed else assumptions(record)
    shown_number = settings.picked_round or (number if total > 1 or settings.picked_game else None)
    sides = Sides(record, own.level if own else None)
    lines = screen(analysis, sides, number=shown_number, note=note, move=settings.move)
    return "\n".join([*table(analysis), "", *lines] if settings.with_table and analysis.moves else lines)
