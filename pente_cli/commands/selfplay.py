"""`pente selfplay`: training data from the engine's games against itself."""

import json
from typing import Any

import click

from pente_cli.failures import quiet_dask
from pente_cli.i18n import _
from pente_cli.options import Asked, default_of, rule_options
from pente_cli.reports.progress import ProgressLine, clock_text
from pente_core import Rules
from pente_core.learn import self_play

_NODES = default_of(self_play, "nodes")


@click.command()
@click.option("--games", type=int, required=True, metavar="N", help="Games that the folder should hold.")
@click.option("--out", required=True, metavar="DIR", help="Folder for the shards.")
@click.option("--seed", default=0, show_default=True, metavar="N", help="The same seed gives the same data.")
@click.option("--size", default=13, show_default=True, metavar="N", help="Size of the board.")
@rule_options
@click.option("--nodes", default=_NODES, show_default=True, metavar="N", help="Nodes searched for each move.")
@click.option("--weights", metavar="PATH", help="Weights file to play with, in place of the built-in one.")
@click.option("--workers", type=int, metavar="N", help="Threads on this machine.  [default: one for each core]")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
@click.option("--json", "as_json", is_flag=True, help="Print the totals as JSON.")
def selfplay(games: int, size: int, asked: Asked, as_json: bool, **options: Any) -> None:
    """Write training data from the engine's own games.

    The data is a folder of .npz shards that NumPy reads. After an interruption the same command resumes, and a
    larger --games extends the folder.

    \b
    Example:
      pente selfplay --games 1000 --out data
    """
    with quiet_dask(), ProgressLine(_("games")) as line:
        rules = Rules(size=size, **asked)
        totals = vars(self_play(games=games, rules=rules, progress=lambda done: line.update(done, games), **options))
    text = _("Games {games}   Positions {positions}   Shards {shards}\nThis run played {played} in {time}.")
    click.echo(json.dumps(totals) if as_json else text.format(time=clock_text(totals["seconds"]), **totals))
