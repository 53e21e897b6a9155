"""`pente bench`: a fixed speed run."""

import json

import click

from pente_core.engine.bench import perft_speed, playout_speed, search_speed


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def bench(as_json: bool) -> None:
    """Measure the engine's speed on one thread.

    The signature is the same on every machine, and changes only when the search does.

    \b
    Example:
      pente bench --json
    """
    search = search_speed()
    figures = {
        "nodes": search.nodes,
        "seconds": round(search.seconds, 4),
        "nodes_per_second": round(search.nodes / search.seconds),
        "perft_per_second": round(perft_speed()),
        "playout_moves_per_second": round(playout_speed()),
        "signature": search.signature,
    }
    if as_json:
        click.echo(json.dumps(figures))
        return
    click.echo(
        f"Search    {figures['nodes_per_second']:>15,} nodes a second ({search.nodes:,} in {search.seconds:.2f} s)"
    )
    click.echo(f"Perft     {figures['perft_per_second']:>15,} sequences a second")
    click.echo(f"Playouts  {figures['playout_moves_per_second']:>15,} moves a second")
    click.echo(f"Signature {search.signature:>15}")
