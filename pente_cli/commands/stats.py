"""`pente stats`: the best streak and past runs."""

import json
from pathlib import Path

import click

from pente_cli.export import export_rounds
from pente_cli.failures import warn
from pente_cli.home import open_store
from pente_cli.i18n import _, ngettext
from pente_cli.wording.coach import mistakes_table
from pente_core.game.save import Run, Store

_RUNS_SHOWN = 8


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the counts as one JSON object.")
@click.option(
    "--export",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write every finished round to FILE as PGN, or to standard output if FILE is -.",
)
def stats(as_json: bool, export: Path | None) -> None:
    """Show your best streak, past runs and common mistakes.

    \b
    Example:
      pente stats
      pente stats --export rounds.pgn
    """
    store = open_store()
    if export is not None:
        if as_json and str(export) == "-":
            raise click.UsageError(_("--json and --export - cannot share standard output"))
        count = export_rounds(store, export)
        done = ngettext("Exported {count} round.", "Exported {count} rounds.", count)
        warn(done.format(count=count))
    if as_json:
        click.echo(json.dumps(store.totals()._asdict()))
    elif export is None:
        click.echo("\n".join(_report(store)))


def _report(store: Store) -> list[str]:
    totals = store.totals()
    lines = [
        _("Best streak: {count}").format(count=totals.best),
        _("Current streak: {count}").format(count=totals.streak),
    ]
    if not totals.rounds:
        return [*lines, _("You have not finished a round yet. 'pente play' starts the game.")]
    lines.append(_("Rounds: {rounds} (won {won}, lost {lost}, drawn {drawn})").format(**totals._asdict()))
    if runs := store.recent_runs(_RUNS_SHOWN):
        title = _("Past runs, newest first ({shown} of {total}):").format(shown=len(runs), total=totals.runs)
        lines += ["", title, *_table(runs)]
    if mistakes := mistakes_table(store):
        lines += ["", *mistakes]
    return lines


def _table(runs: list[Run]) -> list[str]:
    rows = [(_("Ended"), _("Streak"), _("Level"), _("Lost by"))]
    for run in runs:
        last = run.last_round
        rows.append((f"{last.ended:%Y-%m-%d %H:%M}", str(run.wins), str(last.level), _ending(run)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        f"  {ended:{widths[0]}}  {wins:>{widths[1]}}  {level:>{widths[2]}}  {how}" for ended, wins, level, how in rows
    ]


def _ending(run: Run) -> str:
    outcome = run.last_round.board.outcome
    if outcome is None:
        return _("resignation")
    return _("five in a row") if outcome.line else _("five pairs")
