"""What `pente train` prints as it goes."""

import click

from pente_cli.i18n import _
from pente_cli.reports.progress import ProgressLine
from pente_core.learn import TrainingReport


class LossTable:
    """A row for each report, under a heading that says where the positions went."""

    def __init__(self, line: ProgressLine) -> None:
        self._line, self._has_begun = line, False
        self._titles = _("epoch"), _("value loss"), _("policy loss"), _("best move found")

    def add(self, report: TrainingReport) -> None:
        self._line.make_room()
        if not self._has_begun:
            self._has_begun = True
            self._begin(report)
        if report.held_out:
            cells = f"{report.epochs:.1f}", f"{report.value_loss:.4f}", f"{report.policy_loss:.3f}"
            row = zip([*cells, f"{report.best_found:.1%}"], self._titles, strict=True)
            click.echo("  ".join(cell.rjust(len(title)) for cell, title in row))

    def _begin(self, report: TrainingReport) -> None:
        if report.is_restarted:
            self._line.say(_("The checkpoint is damaged, so training starts again."))
        given = report.learned + report.held_out + report.with_a_four
        click.echo(_("Positions given: {count}").format(count=given))
        left_out = _("Left out: {count}, since the search never asks the network about a four on the board")
        click.echo(left_out.format(count=report.with_a_four))
        if report.held_out:
            click.echo(
                _("Held out: {count}, from one game in 20, to measure these losses").format(count=report.held_out)
            )
            click.echo("\n" + "  ".join(self._titles))
        else:
            click.echo(_("No game is held out, so there are no losses to show."))
