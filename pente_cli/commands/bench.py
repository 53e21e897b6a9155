"""`pente bench`: a fixed speed run."""

import dataclasses
import json

import click

import pente_core
from pente_cli.i18n import _, figure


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
    nodes, seconds = figure(speed.nodes), figure(speed.seconds, ".2f")
    search = _("nodes a second ({nodes} in {seconds} s)").format(nodes=nodes, seconds=seconds)
    for name, value, unit in (
        (_("Search"), figure(speed.nodes_per_second), search),
        (_("Perft"), figure(speed.perft_per_second), _("sequences a second")),
        (_("Playouts"), figure(speed.playout_moves_per_second), _("moves a second")),
        (_("Vectors"), speed.instruction_set, ""),
        (_("Signature"), speed.signature, ""),
    ):
        click.echo(f"{name:10}{value:>15} {unit}".rstrip())
