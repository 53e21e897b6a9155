"""`pente match`: two players, many games, and an Elo difference."""

import contextlib
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from pente_cli.defaults import default_of
from pente_cli.destination import check_destination
from pente_cli.i18n import _
from pente_cli.reports.match import forfeit_line, print_json, print_text, progress_note
from pente_cli.reports.progress import ProgressLine
from pente_cli.rule_options import Asked, rule_options
from pente_core import PenteError, Rules, records
from pente_core.arena import Game, MatchResult, Sprt, play_match

_WAIT = default_of(play_match, "timeout")


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--games", default=100, show_default=True, metavar="N", help="How many games to play, at most.")
@click.option("--size", default=13, show_default=True, metavar="N", help="The board size, 5 to 19.")
@rule_options
@click.option("--empty-board", is_flag=True, help="Use no openings, and give A black in every game.")
@click.option("--openings", metavar="FILE", help="Start from the games in this file, each twice.")
@click.option("--sprt", type=(float, float), metavar="ELO0 ELO1", help="Stop once A's lead is shown to be one of them.")
@click.option("--seed", type=int, metavar="N", help="Repeat the openings and the levels' choices.")
@click.option("--workers", type=int, metavar="N", help="Games at once.  [default: enough to fill the cores]")
@click.option("--timeout", default=_WAIT, show_default=True, metavar="S", help="Seconds for a GTP engine to reply.")
@click.option("--pgn", metavar="FILE", help="Add each game to this file.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def match(
    a: str, b: str, size: int, asked: Asked, openings: str | None, pgn: str | None, as_json: bool, **options: Any
) -> None:
    """Play two players against each other, and rate them.

    Each opening is played twice, with the colours swapped. The result is seen
    from A. Ctrl-C reports the games played so far.

    \b
    Players:
      random               any legal move
      level:3              a level of the streak game, 1 to 12
      engine:seconds=0.1   the engine, with any of seconds, nodes, depth,
                           threads, hash_mb and weights, joined by commas
      gtp:COMMAND          an outside program that speaks GTP

    \b
    Example:
      pente match engine:nodes=5000 level:6 --games 200
    """
    rules, standings = Rules(size=size, **asked), deque[MatchResult](maxlen=1)
    options["sprt"] = options["sprt"] and Sprt(*options["sprt"])
    if openings is not None:
        games = records.read(openings, size=size, variant=rules.variant)
        options["openings"] = [game.board.with_rules(rules) for game in games]
    if pgn and pgn != "-":
        check_destination(pgn)

    def note(game: Game | None, result: MatchResult) -> None:
        standings.append(result)
        # Even before the first game, so that a file that cannot take games costs none.
        if pgn is not None:
            records.write([game.record(a, b)] if game else [], sys.stdout if pgn == "-" else pgn, append=True)
        if game and game.forfeit:
            line.say(forfeit_line(game))
        line.update(result.games, options["games"], progress_note(result) if game else "")

    report = partial(print_json if as_json else print_text, (a, b), rules, options["sprt"])
    # Each forfeit gets a line of its own, in place of the warning.
    quiet = warnings.catch_warnings(action="ignore", category=RuntimeWarning)
    try:
        with _signals_as_interrupts(), ProgressLine(_("games")) as line, quiet:
            result = play_match(a, b, rules=rules, on_start=partial(note, None), on_game=note, **options)
    except (KeyboardInterrupt, PenteError, OSError) as error:
        if standings and (standings[0].games or isinstance(error, KeyboardInterrupt)):
            report(standings[0], is_interrupted=True)
        raise
    report(result, is_interrupted=False)


@contextlib.contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """Outside engines have their own process groups, so a signal that killed only us would strand them."""
    names = ("SIGTERM", "SIGHUP", "SIGQUIT") if threading.current_thread() is threading.main_thread() else ()
    with contextlib.ExitStack() as handlers:
        for name in names:
            if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                handlers.callback(signal.signal, number, signal.SIG_DFL)
        yield
