"""`pente gtp`: the engine over the Go Text Protocol."""

import sys
from pathlib import Path

import click

from pente_cli.home import warn_about
from pente_cli.rule_options import Asked, rule_options
from pente_core import Engine, Opponent, PenteError, Rules
from pente_core.arena import serve_gtp


@click.command()
@click.option("--seconds", type=float, metavar="SECONDS", help="Think this long for each move.  [default: 1]")
@click.option("--nodes", type=int, metavar="N", help="Search this many positions for each move.")
@click.option("--depth", type=int, metavar="N", help="Search this many moves ahead.")
@click.option("--threads", type=int, metavar="N", help="Search on this many threads.  [default: 1]")
@click.option("--hash-mb", type=int, metavar="N", help="The size of the hash table.  [default: 64]")
@click.option("--weights", type=click.Path(path_type=Path), help="Evaluate with this weights file.")
@click.option("--level", type=int, metavar="N", help="Play as this level of the streak game, 1 to 12.")
@click.option("--seed", type=int, metavar="N", help="Make the level's moves repeatable.")
@click.option("--size", default=13, show_default=True, metavar="N", help="The board size until a boardsize command.")
@rule_options
def gtp(
    seconds: float | None,
    nodes: int | None,
    depth: int | None,
    threads: int | None,
    hash_mb: int | None,
    weights: Path | None,
    level: int | None,
    seed: int | None,
    size: int,
    asked: Asked,
) -> None:
    """Speak GTP, for GoGui and other programs.

    Reads commands of the Go Text Protocol, version 2, from standard input.

    \b
    Example:
      printf 'play black G7\\ngenmove white\\n' | pente gtp --seconds 0.1
    """
    rules = Rules(size=size, **asked)
    player: Engine | Opponent
    if level is None:
        if seed is not None:
            warn_about(PenteError("--seed has no effect without --level, because the engine makes no random choice"))
        player = Engine(
            threads=1 if threads is None else threads, hash_mb=64 if hash_mb is None else hash_mb, weights=weights
        )
    elif {seconds, nodes, depth, threads, hash_mb, weights} == {None}:
        player = Opponent(level, seed=seed)
    else:
        raise click.UsageError("--level sets its own strength, so it cannot go with the engine's options.")
    if sys.stdin is None or sys.stdout is None:
        raise click.ClickException("GTP needs standard input and standard output to be open")
    serve_gtp(
        sys.stdin.buffer,
        sys.stdout.buffer,
        player=player,
        rules=rules,
        seconds=seconds,
        nodes=nodes,
        depth=depth,
        graphics=sys.stderr,
    )
