"""`pente stats`: the best streak, past rounds and common mistakes."""

import itertools
import json
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from pente_cli.failures import warn
from pente_cli.home import home_folder, open_save, warn_about
from pente_cli.i18n import _, ngettext
from pente_cli.reports.progress import ProgressLine
from pente_cli.reports.stats import puzzle_lines, rounds_table, runs_table, streak_lines
from pente_cli.wording.coach import mistakes_table
from pente_core.game import Round, Save
from pente_core.study import common_mistakes
from pente_core.study.puzzles import Course

_RUNS_SHOWN = 5
_ROUNDS_SURVEYED = 20


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the counts as one JSON object.")
@click.option("--rounds", "lists_rounds", is_flag=True, help="List every finished round, with its number.")
@click.option(
    "--export",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write every finished round to FILE as PGN, or to standard output if FILE is -.",
)
def stats(as_json: bool, lists_rounds: bool, export: Path | None) -> None:
    """Show your best streak, past runs and common mistakes.

    \b
    Example:
      pente stats
      pente stats --export rounds.pgn
    """
    save, is_piped = open_save(), str(export) == "-"
    if as_json + lists_rounds + is_piped > 1:
        raise click.UsageError(_("only one of --json, --rounds and --export - can use standard output"))
    if export is not None:
        count = save.export(sys.stdout if is_piped else export)
        warn(ngettext("Exported {count} round.", "Exported {count} rounds.", count).format(count=count))
    if as_json:
        click.echo(json.dumps(_data(save)))
    elif lists_rounds:
        click.echo("\n".join(rounds_table(list(save.rounds()))))
    elif export is None:
        _report(save)


def _data(save: Save) -> dict[str, object]:
    mistakes = _mistakes(_recent_rounds(save))
    return {
        **save.totals()._asdict(),
        "tournament": save.totals(tournament=True)._asdict(),
        "puzzles": Course(home_folder(), warn_about).totals()._asdict(),
        "mistakes": [{"topic": topic, "count": count} for topic, count in mistakes],
    }


def _report(save: Save) -> None:
    free, tournament = save.totals(), save.totals(tournament=True)
    lines = [*streak_lines(free, tournament), *puzzle_lines(Course(home_folder(), warn_about).totals())]
    if runs := list(itertools.islice(save.rounds(newest_first=True, lost_only=True), _RUNS_SHOWN)):
        lines += ["", *runs_table(runs, free.runs + tournament.runs)]
    click.echo("\n".join(lines))
    rounds = _recent_rounds(save)
    if table := mistakes_table(_mistakes(rounds), len(rounds)):
        click.echo("\n".join(["", *table]))


def _recent_rounds(save: Save) -> list[Round]:
    return list(
        itertools.islice((each for each in save.rounds(newest_first=True) if each.board.moves), _ROUNDS_SURVEYED)
    )


def _mistakes(rounds: Sequence[Round]) -> list[tuple[str, int]]:
    if not sys.stderr.isatty():
        return common_mistakes(rounds, cache=home_folder())
    with ProgressLine(_("rounds analysed")) as line:
        line.update(0, len(rounds))
        return common_mistakes(rounds, cache=home_folder(), progress=lambda done: line.update(done, len(rounds)))
