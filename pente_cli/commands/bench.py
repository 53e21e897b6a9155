"""`pente bench`: a fixed speed run."""

import dataclasses
import json

import click

import pente_core


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def bench(as_json: bool) -> None:
    """Measure the engine's speed on one thread.

    The signature is the same on every machine, and changes only when the search does.

    \b
    Example:
      pente bench --json
    """
    speed = pente_core.bench()
    if as_json:
        click.echo(json.dumps(dataclasses.asdict(speed)))
        return
    click.echo(f"Search    {speed.nodes_per_second:>15,} nodes a second ({speed.nodes:,} in {speed.seconds:.2f} s)")
    click.echo(f"Perft     {speed.perft_per_second:>15,} sequences a second")
    click.echo(f"Playouts  {speed.playout_moves_per_second:>15,} moves a second")
    click.echo(f"Vectors   {speed.instruction_set:>15}")
    click.echo(f"Signature {speed.signature:>15}")
