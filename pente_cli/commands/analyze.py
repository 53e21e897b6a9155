"""`pente analyze`: where a game was won and lost."""

import contextlib
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import click

from pente_cli.commands.shared.out_file import apart_from, write_out
from pente_cli.commands.shared.selection import Selection, colour_option, game_numbers
from pente_cli.defaults import default_of
from pente_cli.failures import warn
from pente_cli.files import Game, Reading, assumptions, pasted_game, reading_options, record_in, source_of
from pente_cli.home import past_round
from pente_cli.i18n import N_, _, explain, quoted
from pente_cli.reports.analysis import screen, table
from pente_cli.reports.analysis_json import json_line
from pente_cli.reports.progress import ProgressLine
from pente_cli.reports.remarked import remarked
from pente_cli.reports.summary import Summary
from pente_cli.rule_options import Asked, rule_options
from pente_cli.wording.moments import worth
from pente_cli.wording.sides import Sides
from pente_core import PenteError, Player, records
from pente_core.game import PracticeGame, Round
from pente_core.records import GameFile, Record
from pente_core.study import Analysis, analyze_many, analyze_position

_NODES = default_of(analyze_many, "nodes")


class _Settings(NamedTuple):
    nodes: int
    workers: int | None
    as_json: bool
    with_table: bool
    is_size_given: bool
    selection: Selection
    picked_round: int | None
    move: int | None
    out: str | None
    position: dict[str, Any] | None


@click.command()
@click.argument("file", required=False, type=click.Path(allow_dash=True, readable=False))
@click.option("--moves", metavar="TEXT", help=N_("A move list or a position, in place of a file."))
@click.option("--size", type=int, metavar="N", help=N_("The board, if the game gives none."))
@rule_options
@reading_options
@click.option("--game", metavar="NUMBERS", help=N_("Analyse only these games of the file, such as 3 or 1-5,9."))
@click.option("--player", metavar="NAME", help=N_("Analyse only this person's games, and sum up their mistakes."))
@colour_option
@click.option(
    "--round", "round_number", type=int, metavar="N", help=N_("Analyse this round of 'pente stats --rounds'.")
)
@click.option("--practice", is_flag=True, help=N_("Take a practice game in place of a round of the streak."))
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
    reading: Reading,
    game: str | None,
    player: str | None,
    colour: Player | None,
    round_number: int | None,
    practice: bool,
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
      pente analyze download.zip --game 1-5,9
      pente analyze download.zip --player NAME
      pente analyze --moves "K10 L9 K12 M10"
    """
    if file is not None and moves is not None:
        raise click.UsageError(_("give a file or --moves, not both"))
    if file is None and game is not None:
        raise click.UsageError(_("--game needs a file"))
    if file is None and player is not None:
        raise click.UsageError(_("--player needs a file"))
    if (practice or round_number is not None) and (file is not None or moves is not None):
        text = _("{option} brings its own game, so it takes no file or --moves")
        raise click.UsageError(text.format(option="--practice" if practice else "--round"))
    if not position and (seconds is not None or lines is not None):
        raise click.UsageError(_("--seconds and --lines need --position"))
    if position and (move is not None or out is not None or with_table):
        raise click.UsageError(_("--position reviews no moves, so it takes no --move, --out or --table"))
    has_nodes = click.get_current_context().get_parameter_source("nodes") is not click.core.ParameterSource.DEFAULT
    limits = {"seconds": seconds, "nodes": nodes if has_nodes else None} | ({} if lines is None else {"lines": lines})
    selection = Selection(() if game is None else game_numbers(game), player, colour)
    settings = _Settings(
        nodes=nodes,
        workers=workers,
        as_json=as_json,
        with_table=with_table,
        is_size_given=size is not None,
        selection=selection,
        picked_round=round_number,
        move=move,
        out=out,
        position=limits if position else None,
    )
    reading |= {"size": size, **asked}
    if file is not None:
        _refuse_pasted_moves(file)
        with apart_from(out, source_of(file)) as source, GameFile(source, **reading) as games:
            _Review(settings, total=sum(1 for _each in selection.of(games))).run(selection.of(games))
    elif moves is not None:
        _Review(settings).run([(1, pasted_game(moves, reading))])
    elif own := past_round(round_number, practice=practice):
        record = replace(own.record(), board=own.board.with_rules(replace(own.board.rules, **asked)))
        _Review(settings, own=own).run([(1, record if own.level is None else replace(record, tags={}))])
    elif practice:
        raise click.ClickException(_("you have not finished a practice game yet: 'pente practice' starts one"))
    else:
        raise click.ClickException(_("you have not finished a round yet: play one, or give a file or --moves"))


def _refuse_pasted_moves(file: str) -> None:
    with contextlib.suppress(PenteError):
        if not os.path.lexists(file) and records.parse(file).board.moves:
            raise click.UsageError(
                _("there is no file {name}: give a move list with --moves").format(name=quoted(file))
            )


class _Review:
    """Prints each game's analysis or its error, in order. `own` is the game, if it comes from the save."""

    def __init__(self, settings: _Settings, total: int = 1, own: Round | PracticeGame | None = None) -> None:
        if total == 0:
            raise click.ClickException(_("there is no game to analyse"))
        if total > 1 and (settings.move is not None or settings.position is not None):
            raise click.UsageError(_("--move and --position need one game: pick it with --game"))
        self._settings, self._total, self._own = settings, total, own
        self._progress, self._summary = ProgressLine(_("games")), Summary(settings.selection.player)
        self._done, self._has_failed, self._has_printed = 0, False, False
        self._output_error: OSError | None = None

    def run(self, games: Iterable[tuple[int, Game]]) -> None:
        settings = self._settings
        with contextlib.closing(self._analyses(games)) as analyses, self._progress:
            self._report_progress()
            if settings.out is None:
                deque(analyses, maxlen=0)
            else:
                annotated = ((number, remarked(each, self._sides(each.record))) for number, each in analyses)
                self._has_failed = not write_out(annotated, settings.out, self._warn) or self._has_failed
        if self._output_error:
            raise self._output_error
        if self._total > 1 and not settings.as_json and (lines := self._summary.lines(_("See --game {numbers}"))):
            click.echo("\n".join(["", *lines]))
        if self._has_failed:
            raise click.exceptions.Exit(1)

    def _analyses(self, games: Iterable[tuple[int, Game]]) -> Generator[tuple[int, Analysis], None, None]:
        """Each analysis with its game's number, once it has been printed."""
        settings, numbers = self._settings, deque[int]()

        def taken() -> Iterator[Game]:
            for number, game in games:
                if record_in(game):
                    numbers.append(number)
                yield game

        if settings.position is None:
            analyses = analyze_many(
                taken(), nodes=settings.nodes, workers=settings.workers, focus=self._focus, on_error=self._on_error
            )
        else:
            analyses = _last_positions(taken(), settings.position, self._on_error)
        with contextlib.closing(analyses):
            for analysis in analyses:
                number = numbers.popleft()
                self._print(self._text(analysis, number))
                self._summary.add(analysis, number)
                self._done += 1
                self._report_progress()
                yield number, analysis

    def _focus(self, record: Record) -> Player | None:
        if self._own and self._own.level is not None:
            return self._own.colour
        return self._settings.selection.side_in(record)

    def _sides(self, record: Record) -> Sides:
        own = self._own
        return Sides(record, own.level, own.colour, isinstance(own, PracticeGame)) if own else Sides(record)

    def _text(self, analysis: Analysis, number: int) -> str:
        settings, record = self._settings, analysis.record
        if settings.as_json:
            return json_line(analysis, number)
        is_size_guessed = record.board.moves and not (record.tags or settings.is_size_given or self._own)
        note = _("Size guessed: see --size.") if is_size_guessed else assumptions(record)
        is_numbered = self._total > 1 or settings.selection != Selection()
        shown_number = number if is_numbered else settings.picked_round
        lines = screen(analysis, self._sides(record), number=shown_number, note=note, move=settings.move)
        if settings.with_table and analysis.moves:
            lines = [*table(analysis), "", *lines]
        return "\n".join(["", *lines] if self._has_printed else lines)

    def _print(self, text: str) -> None:
        with self._output():
            self._progress.make_room()
            click.echo(text)
        self._has_printed = True

    def _report_progress(self) -> None:
        if self._total > 1:
            with self._output():
                self._progress.update(self._done, self._total)

    @contextlib.contextmanager
    def _output(self) -> Iterator[None]:
        """When nobody reads the output any more, as after `| head`, the work goes on only if `--out` needs it."""
        try:
            yield
        except OSError as error:
            if self._settings.out is None:
                raise
            self._output_error = error

    def _on_error(self, error: PenteError) -> None:
        self._has_failed = True
        if record_in(error) is None:
            self._done += 1
        self._warn(_("Error: {message}").format(message=explain(error)))

    def _warn(self, message: str) -> None:
        with self._output():
            self._progress.make_room()
        warn(message)


def _last_positions(
    games: Iterable[Game], limits: dict[str, Any], on_error: Callable[[PenteError], None]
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
