"""`pente selfplay`: training data from the engine's games against itself."""

import dataclasses
import json

import click

from pente_cli.defaults import default_of
from pente_cli.failures import quiet_dask
from pente_cli.reports.progress import ProgressLine, clock_text
from pente_cli.rule_options import Asked, rule_options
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
def selfplay(
    games: int,
    out: str,
    seed: int,
    size: int,
    asked: Asked,
    nodes: int,
    weights: str | None,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Write training data from the engine's own games.

    The data is a folder of .npz shards that NumPy reads. After an interruption the same command resumes, and a
    larger --games extends the folder.

    \b
    Example:
      pente selfplay --games 1000 --out data
    """
    with quiet_dask(), ProgressLine("games") as line:
        totals = self_play(
            out,
            games=games,
            seed=seed,
            rules=Rules(size=size, **asked),
            nodes=nodes,
            weights=weights,
            workers=workers,
            scheduler=scheduler,
            progress=lambda done: line.update(done, games),
        )
    if as_json:
        click.echo(json.dumps(dataclasses.asdict(totals)))
    else:
        click.echo(f"Games {totals.games}   Positions {totals.positions}   Shards {totals.shards}")
        click.echo(f"This run played {totals.played} in {clock_text(totals.seconds)}.")
