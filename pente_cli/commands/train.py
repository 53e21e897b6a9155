"""`pente train`: a weights file from self-play."""

import click

from pente_cli.defaults import default_of
from pente_cli.i18n import _
from pente_cli.reports.progress import ProgressLine
from pente_cli.reports.training import LossTable
from pente_core import learn

_EPOCHS = float(default_of(learn.train, "epochs"))


@click.command()
@click.argument("folders", nargs=-1, required=True, metavar="FOLDER...")
@click.option("--out", required=True, metavar="FILE", help="The weights file to write.")
@click.option("--epochs", default=_EPOCHS, show_default=True, metavar="N", help="Passes over the positions.")
@click.option("--seed", default=0, show_default=True, metavar="N", help="The same seed gives the same weights.")
@click.option("--start", metavar="FILE", help="Go on from these weights.")
def train(folders: tuple[str, ...], out: str, epochs: float, seed: int, start: str | None) -> None:
    """Train a network on the games of `pente selfplay`.

    After an interruption the same command resumes.

    \b
    Example:
      pente train data --out weights.bin
      pente match engine:nodes=5000,weights=weights.bin engine:nodes=5000
    """
    with ProgressLine(_("steps")) as line:
        table = LossTable(line)
        positions = learn.train(
            folders, out, epochs=epochs, seed=seed, start=start, progress=line.update, report=table.add
        )
    click.echo(_("Positions learned from: {count}. The weights are in {path}.").format(count=positions, path=repr(out)))
