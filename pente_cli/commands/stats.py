"""`pente stats`: the best streak, the rating, past games and common mistakes."""

import contextlib
import json
import sys
from pathlib import Path

import click

from pente_cli.destination import replacing
from pente_cli.failures import warn
from pente_cli.home import home_folder, warn_about
from pente_cli.i18n import _, ngettext
from pente_cli.reports.progress import ProgressLine, console
from pente_cli.reports.stats import WIDEST, games_table, mistakes_part, overview, runs_part
from pente_core.study import Progress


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
    player, is_piped, out = Progress(home_folder(), warn_about), str(export) == "-", console()
    if [as_json, lists_rounds, is_piped].count(True) > 1:
        raise click.UsageError(_("only one of --json, --rounds and --export - can use standard output"))
    if export is not None:
        with contextlib.nullcontext() if is_piped else replacing(export):
            count = player.save.export(sys.stdout if is_piped else export, practice=practice)
        rounds = ngettext("Exported {count} round.", "Exported {count} rounds.", count)
        games = ngettext("Exported {count} game.", "Exported {count} games.", count)
        warn((games if practice else rounds).format(count=count))
    out.width, line = min(out.width, WIDEST), ProgressLine(_("games analysed"))
    progress = line.update if sys.stderr.isatty() else None
    if as_json:
        with line:
            result = player.to_dict(practice=practice, progress=progress)
        click.echo(json.dumps(result))
    elif lists_rounds:
        click.echo(games_table(player, practice=practice))
    elif export is None:
        out.print(overview(player, practice=practice)(out.width, out.height))
        with line:
            mistakes = player.mistakes(practice=practice or None, progress=progress)
        out.print(mistakes_part(*mistakes), *(() if practice else [runs_part(player)]))
