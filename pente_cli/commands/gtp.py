"""`pente gtp`: the engine over the Go Text Protocol."""

import sys
from typing import Any

import click

from pente_cli.failures import warn
from pente_cli.i18n import _
from pente_cli.options import Asked, rule_options
from pente_core import Engine, Opponent, Rules
from pente_core.arena import serve_gtp


@click.command()
@click.option("--seconds", type=float, metavar="SECONDS", help="Think this long for each move.  [default: 1]")
@click.option("--nodes", type=int, metavar="N", help="Search this many positions for each move.")
@click.option("--depth", type=int, metavar="N", help="Search this many moves ahead.")
@click.option("--threads", type=int, metavar="N", help="Search on this many threads.  [default: 1]")
@click.option("--hash-mb", type=int, metavar="N", help="The size of the hash table.  [default: 64]")
@click.option("--weights", metavar="PATH", help="Evaluate with this weights file.")
@click.option("--level", type=int, metavar="N", help="Play as this level of the streak game, 1 to 12.")
@click.option("--seed", type=int, metavar="N", help="Make the level's moves repeatable.")
@click.option("--size", default=13, show_default=True, metavar="N", help="The board size until a boardsize command.")
@rule_options
def gtp(level: int | None, seed: int | None, size: int, asked: Asked, **options: Any) -> None:
    """Speak GTP, for GoGui and other programs.

    Reads commands of the Go Text Protocol, version 2, from standard input.

    \b
    Example:
      printf 'play black G7\\ngenmove white\\n' | pente gtp --seconds 0.1
    """
    given = {name: value for name, value in options.items() if value is not None}
    if level is not None and given:
        raise click.UsageError(_("--level sets its own strength, so it cannot go with the engine's options."))
    if level is None and seed is not None:
        warn(_("--seed has no effect without --level, because the engine makes no random choice"))
    if sys.stdin is None or sys.stdout is None:
        raise click.ClickException(_("GTP needs standard input and standard output to be open"))
    limits = {name: given.pop(name, None) for name in ("seconds", "nodes", "depth")}
    rules, player = Rules(size=size, **asked), Engine(**given) if level is None else Opponent(level, seed=seed)
    serve_gtp(sys.stdin.buffer, sys.stdout.buffer, player=player, rules=rules, graphics=sys.stderr, **limits)
