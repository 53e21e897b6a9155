"""`pente train`: a weights file from self-play."""

import itertools
from typing import Any

import click
from rich.table import Table

from pente_cli.destination import replacing
from pente_cli.failures import warn
from pente_cli.i18n import _, figure
from pente_cli.options import default_of
from pente_cli.reports.progress import ProgressLine, console
from pente_core import learn

_EPOCHS = float(default_of(learn.train, "epochs"))


@click.command()
@click.argument("folders", nargs=-1, required=True, metavar="FOLDER...")
@click.option("--out", required=True, metavar="FILE", help="The weights file to write.")
@click.option("--epochs", default=_EPOCHS, show_default=True, metavar="N", help="Passes over the positions.")
@click.option("--seed", default=0, show_default=True, metavar="N", help="The same seed gives the same weights.")
@click.option("--start", metavar="FILE", help="Go on from these weights.")
def train(folders: tuple[str, ...], out: str, **options: Any) -> None:
    """Train a network on the games of `pente selfplay`.

    After an interruption the same command resumes.

    \b
    Example:
      pente train data --out weights.bin
      pente match engine:nodes=5000,weights=weights.bin engine:nodes=5000
    """
    numbers = itertools.count()

    def show(report: learn.TrainingReport) -> None:
        line.make_room()
        if is_first := next(numbers) == 0:
            _introduce(report)
        table = Table(box=None, pad_edge=False, show_header=is_first)
        for title in (_("epoch"), _("value loss"), _("policy loss"), _("best move found")):
            table.add_column(title, justify="right", min_width=len(title))
        losses = figure(report.value_loss, ".4f"), figure(report.policy_loss, ".3f")
        table.add_row(figure(report.epochs, ".1f"), *losses, figure(report.best_found, ".1%"))
        if report.held_out:
            console().print(table)

    with replacing(out), ProgressLine(_("steps")) as line:
        positions = learn.train(folders, out, progress=line.update, report=show, **options)
    click.echo(_("Positions learned from: {count}. The weights are in {path}.").format(count=positions, path=repr(out)))


def _introduce(report: learn.TrainingReport) -> None:
    if report.is_restarted:
        warn(_("The checkpoint is damaged, so training starts again."))
    click.echo(_("Positions given: {count}").format(count=report.learned + report.held_out + report.with_a_four))
    left_out = _("Left out: {count}, since the search never asks the network about a four on the board")
    click.echo(left_out.format(count=report.with_a_four))
    held_out = _("Held out: {count}, from one game in 20, to measure these losses").format(count=report.held_out)
    click.echo(f"{held_out}\n" if report.held_out else _("No game is held out, so there are no losses to show."))
