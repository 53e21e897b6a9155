"""`pente stats`: the best streak, the rating, past games and common mistakes."""

import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from pente_cli.failures import warn
from pente_cli.home import open_save
from pente_cli.i18n import _, ngettext
from pente_cli.reports.progress import ProgressLine
from pente_cli.reports.stats import games_table, mistakes_section, stats_data, summary_sections

Answer = TypeVar("Answer")

_NARROWEST, _WIDEST = 40, 80


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the counts as one JSON object.")
@click.option("--rounds", "lists_rounds", is_flag=True, help="List every finished round, with its number.")
@click.option("--practice", is_flag=True, help="Use your practice games in place of the streak's rounds.")
@click.option(
    "--export",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write every finished round to FILE as PGN, or to standard output if FILE is -.",
)
def stats(as_json: bool, lists_rounds: bool, practice: bool, export: Path | None) -> None:
    """Show your best streak, your rating and your common mistakes.

    \b
    Example:
      pente stats
      pente stats --practice --rounds
      pente stats --export rounds.pgn
    """
    save, is_piped = open_save(), str(export) == "-"
    if [as_json, lists_rounds, is_piped].count(True) > 1:
        raise click.UsageError(_("only one of --json, --rounds and --export - can use standard output"))
    if export is not None:
        warn(_exported(save.export(sys.stdout if is_piped else export, practice=practice), practice))
    if as_json:
        click.echo(json.dumps(_watched(lambda progress: stats_data(save, progress, practice=practice))))
    elif lists_rounds:
        click.echo("\n".join(games_table(save, practice=practice)))
    elif export is None:
        width = min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST) - 1
        click.echo("\n".join(summary_sections(save, width, practice=practice)))
        if lines := _watched(lambda progress: mistakes_section(save, width, progress, practice=practice)):
            click.echo("\n".join(lines))


def _exported(count: int, practice: bool) -> str:
    if practice:
        return ngettext("Exported {count} game.", "Exported {count} games.", count).format(count=count)
    return ngettext("Exported {count} round.", "Exported {count} rounds.", count).format(count=count)


def _watched(work: Callable[[Callable[[int, int], object] | None], Answer]) -> Answer:
    """Show the work's progress, but only at a terminal."""
    with ProgressLine(_("games analysed")) as line:
        return work(line.update if sys.stderr.isatty() else None)
