"""`pente analyze`: where a game was won and lost."""

import contextlib
import json
import os
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import click

from pente_cli import files
from pente_cli.destination import check_destination
from pente_cli.failures import warn
from pente_cli.files import Game, Reading, Selection
from pente_cli.home import past_round
from pente_cli.i18n import N_, _, explain, quoted
from pente_cli.options import Asked, rule_options
from pente_cli.reports.analysis import reading_note, report, table, write_annotated
from pente_cli.reports.collection import summary_lines
from pente_cli.reports.progress import ProgressLine
from pente_cli.wording.coach import coach
from pente_cli.wording.rules import Sides
from pente_core import PenteError, Player, records
from pente_core.game import FinishedGame
from pente_core.records import GameFile, Record
from pente_core.study import Analysis, Summary, analyze_many, analyze_position


@click.command()
@click.argument("file", required=False, type=click.Path(allow_dash=True, readable=False))
@click.option("--moves", metavar="TEXT", help=N_("A move list or a position, in place of a file."))
@click.option("--size", type=int, metavar="N", help=N_("The board, if the game gives none."))
@rule_options
@files.reading_options
@click.option("--game", metavar="NUMBERS", help=N_("Analyse only these games of the file, such as 3 or 1-5,9."))
@click.option("--player", metavar="NAME", help=N_("Analyse only this person's games, and sum up their mistakes."))
@files.colour_option
@click.option(
    "--round", "round_number", type=int, metavar="N", help=N_("Analyse this round of 'pente stats --rounds'.")
)
@click.option("--practice", is_flag=True, help=N_("Take a practice game in place of a round of the streak."))
@click.option("--move", type=int, metavar="N", help=N_("Draw this move, in place of the turning point."))
@click.option("--nodes", type=int, metavar="N", help=N_("The effort for each move.  [default: 60000]"))
@click.option("--workers", type=int, metavar="N", help=N_("The threads to think on.  [default: one for each core]"))
@click.option("--position", is_flag=True, help=N_("Think only about the last position."))
@click.option("--seconds", type=float, metavar="S", help=N_("With --position: think this long.  [default: 5]"))
@click.option("--lines", type=int, metavar="N", help=N_("With --position: show this many lines.  [default: 3]"))
@click.option("--out", metavar="FILE", help=N_("Also write the games with their remarks, as PGN or SGF."))
@click.option("--table", "with_table", is_flag=True, help=N_("Also list every move with the best one."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print one line of JSON for each game."))
def analyze(
    file: str | None,
    moves: str | None,
    asked: Asked,
    reading: Reading,
    game: str | None,
    player: str | None,
    colour: Player | None,
    practice: bool,
    **options: Any,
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
    if file is None and (game is not None or player is not None):
        raise click.UsageError(_("--player needs a file") if game is None else _("--game needs a file"))
    if (practice or options["round_number"] is not None) and (file is not None or moves is not None):
        text = _("{option} brings its own game, so it takes no file or --moves")
        raise click.UsageError(text.format(option="--practice" if practice else "--round"))
    selection = Selection(() if game is None else files.game_numbers(game), player, colour)
    asked |= {} if (size := options.pop("size")) is None else {"size": size}
    review = _Review(selection, reading | asked, **options)
    if file is not None:
        _check_source(file, review.out)
        with GameFile(files.source_of(file), **review.reading) as games:
            review.run(selection.of(games), total=sum(1 for _each in selection.of(games)))
    elif moves is not None:
        review.run([(1, files.pasted_game(moves, review.reading))])
    elif own := past_round(review.round_number, practice=practice):
        if any(getattr(own.board.rules, name) != value for name, value in asked.items()):
            warn(_("A saved game keeps the rules that it was played under."))
        review.own = own
        review.run([(1, own.record() if own.level is None else replace(own.record(), tags={}))])
    elif practice:
        raise click.ClickException(_("you have not finished a practice game yet: 'pente practice' starts one"))
    else:
        raise click.ClickException(_("you have not finished a round yet: play one, or give a file or --moves"))


def _check_source(file: str, out: str | None) -> None:
    with contextlib.suppress(PenteError, OSError, ValueError):
        if file != "-" and not os.path.lexists(file) and records.parse(file).board.moves:
            text = _("there is no file {name}: give a move list with --moves")
            raise click.UsageError(text.format(name=quoted(file)))
        # Descriptor 0 is standard input.
        if out and os.path.samestat(os.stat(0 if file == "-" else file), os.stat(out)):  # noqa: PTH116
            raise click.UsageError(_("--out would replace the games that it reads: give another name"))


@dataclass
class _Review:
    """Prints each game's analysis or its error, in order. `own` is the game, if it comes from the save."""

    selection: Selection
    reading: Reading
    round_number: int | None
    move: int | None
    nodes: int | None
    workers: int | None
    position: bool
    seconds: float | None
    lines: int | None
    out: str | None
    with_table: bool
    as_json: bool
    own: FinishedGame | None = None

    def __post_init__(self) -> None:
        if not self.position and (self.seconds is not None or self.lines is not None):
            raise click.UsageError(_("--seconds and --lines need --position"))
        if self.position and (self.move is not None or self.out is not None or self.with_table):
            raise click.UsageError(_("--position reviews no moves, so it takes no --move, --out or --table"))
        if self.out is not None:
            check_destination(self.out)
        self._progress, self._summary = ProgressLine(_("games")), Summary(self.selection.player)
        self._annotated: dict[int, Record] = {}
        self._has_failed, self._unreadable = False, 0
        self._output_error: OSError | None = None

    def run(self, games: Iterable[tuple[int, Game]], total: int = 1) -> None:
        if total == 0:
            raise click.ClickException(_("there is no game to analyse"))
        if total > 1 and (self.move is not None or self.position):
            raise click.UsageError(_("--move and --position need one game: pick it with --game"))
        try:
            with self._progress:
                if self.position:
                    self._think(*next(iter(games)))
                else:
                    self._review(games, total)
        finally:
            # Also after Ctrl-C, so that the games done so far are not lost.
            if self.out is not None and self._annotated:
                self._has_failed |= not write_annotated(self._annotated, self.out, total)
        if self._output_error:
            raise self._output_error
        if total > 1 and not self.as_json and (lines := summary_lines(self._summary, _("See --game {numbers}"))):
            click.echo("\n".join(["", *lines]))
        if self._has_failed:
            raise click.exceptions.Exit(1)

    def _think(self, number: int, game: Game) -> None:
        if isinstance(game, PenteError):
            raise game
        found: list[Analysis] = []

        def deepened(analysis: Analysis, depth: int) -> None:
            found.append(analysis)
            best = analysis.candidates[0]
            worth = coach().worth(best, len(game.board.moves) + 1)
            self._progress.tell(_("Depth {depth}: {move} ({worth})").format(depth=depth, move=best.move, worth=worth))

        try:
            analyze_position(game, **self._given("lines", "seconds", "nodes", "workers"), progress=deepened)
        finally:
            # Also after Ctrl-C, which asks for the best lines so far.
            if found:
                self._print(found[-1], number, 1)

    def _review(self, games: Iterable[tuple[int, Game]], total: int) -> None:
        numbers = deque[int]()

        def taken() -> Iterator[Game]:
            for number, game in games:
                numbers.extend([number] if files.record_in(game) else [])
                yield game

        def focus(record: Record) -> Player | None:
            return Sides.of(record, self.own).person or self.selection.side_in(record)

        analyses = analyze_many(taken(), **self._given("nodes", "workers"), focus=focus, on_error=self._on_error)
        with contextlib.closing(analyses):
            self._advance(total)
            for analysis in analyses:
                number = numbers.popleft()
                if self.out is not None:
                    self._annotated[number] = coach(Sides.of(analysis.record, self.own).person).annotate(analysis)
                self._print(analysis, number, total)
                self._summary.add(analysis, number)
                self._advance(total)

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    def _print(self, analysis: Analysis, number: int, total: int) -> None:
        if self.as_json:
            lines = [json.dumps(analysis.to_dict(number))]
        else:
            shown = number if total > 1 or self.selection != Selection() else self.round_number
            sides = Sides.of(analysis.record, self.own)
            note = "" if self.own else reading_note(analysis.record, self.reading)
            lines = report(analysis, sides, number=shown, note=note, move=self.move)
            lines = [*table(analysis), *lines] if self.with_table else lines
            lines = ["", *lines] if self._summary else lines
        with self._output():
            self._progress.make_room()
            click.echo("\n".join(lines))

    def _advance(self, total: int) -> None:
        if total > 1:
            with self._output():
                self._progress.update(len(self._summary) + self._unreadable, total)

    @contextlib.contextmanager
    def _output(self) -> Iterator[None]:
        """When nobody reads the output any more, as after `| head`, the work goes on only if `--out` needs it."""
        try:
            yield
        except OSError as error:
            if self.out is None:
                raise
            self._output_error = error

    def _on_error(self, error: PenteError) -> None:
        self._has_failed = True
        self._unreadable += files.record_in(error) is None
        with self._output():
            self._progress.make_room()
        warn(_("Error: {message}").format(message=explain(error)))
