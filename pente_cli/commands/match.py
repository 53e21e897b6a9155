"""`pente match`: two players, many games, and an Elo difference."""

import contextlib
import json
import signal
import sys
import threading
import warnings
from collections.abc import Iterator

import click

from pente_cli.defaults import default_of
from pente_cli.reports.match import forfeit_line, progress_note, report_data, report_text
from pente_cli.reports.progress import ProgressLine
from pente_cli.rule_options import Asked, rule_options
from pente_core import PenteError, Rules, records
from pente_core.arena import Game, MatchResult, Sprt, play_match


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--games", default=100, show_default=True, metavar="N", help="How many games to play, at most.")
@click.option("--size", default=13, show_default=True, metavar="N", help="The board size, 5 to 19.")
@rule_options
@click.option("--empty-board", is_flag=True, help="Use no openings, and give A black in every game.")
@click.option(
    "--openings", type=click.Path(readable=False), metavar="FILE", help="Start from the games in this file, each twice."
)
@click.option("--sprt", type=(float, float), metavar="ELO0 ELO1", help="Stop once A's lead is shown to be one of them.")
@click.option("--seed", type=int, metavar="N", help="Repeat the openings and the levels' choices.")
@click.option("--workers", type=int, metavar="N", help="Games at once.  [default: enough to fill the cores]")
@click.option(
    "--timeout",
    default=default_of(play_match, "timeout"),
    show_default=True,
    metavar="SECONDS",
    help="Seconds for a GTP engine to reply.",
)
@click.option(
    "--pgn", type=click.Path(allow_dash=True, readable=False), metavar="FILE", help="Add each game to this file."
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def match(
    a: str,
    b: str,
    games: int,
    size: int,
    asked: Asked,
    empty_board: bool,
    openings: str | None,
    sprt: tuple[float, float] | None,
    seed: int | None,
    workers: int | None,
    timeout: float,
    pgn: str | None,
    as_json: bool,
) -> None:
    """Play two players against each other, and rate them.

    Each opening is played twice, with the colours swapped. The result is seen
    from A. Ctrl-C reports the games played so far.

    \b
    Players:
      level:3              a level of the streak game, 1 to 12
      engine:seconds=0.1   the engine, with any of seconds, nodes, depth,
                           threads, hash_mb and weights, joined by commas
      gtp:COMMAND          an outside program that speaks GTP

    \b
    Example:
      pente match engine:nodes=5000 level:6 --games 200
    """
    rules = Rules(size=size, **asked)
    boards = None
    if openings is not None:
        boards = [game.board.with_rules(rules) for game in records.read(openings, size=size, variant=rules.variant)]
    test = Sprt(*sprt) if sprt else None
    progress = ProgressLine("games")
    standing: MatchResult | None = None

    def add_to_pgn(*finished: Game) -> None:
        if pgn is not None:
            records.write([game.record(a, b) for game in finished], sys.stdout if pgn == "-" else pgn, append=True)

    def on_start(result: MatchResult) -> None:
        nonlocal standing
        standing = result
        add_to_pgn()  # A file that cannot be written should not cost a game.
        progress.update(0, games)

    def on_game(game: Game, result: MatchResult) -> None:
        nonlocal standing
        standing = result
        add_to_pgn(game)
        if game.forfeit:
            progress.say(forfeit_line(game))
        progress.update(result.games, games, progress_note(result))

    def report(result: MatchResult, is_interrupted: bool) -> None:
        if as_json:
            click.echo(json.dumps(report_data(result, (a, b), rules, test, is_interrupted), allow_nan=False))
        else:
            click.echo(report_text(result, (a, b), rules, test, is_interrupted))

    try:
        # Each forfeit gets a line of its own, in place of the warning.
        with _signals_as_interrupts(), progress, warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            result = play_match(
                a,
                b,
                games=games,
                rules=rules,
                seed=seed,
                empty_board=empty_board,
                openings=boards,
                sprt=test,
                workers=workers,
                timeout=timeout,
                on_start=on_start,
                on_game=on_game,
            )
    except KeyboardInterrupt:
        if standing:
            report(standing, is_interrupted=True)
        raise
    except (PenteError, OSError):
        if standing and standing.games:
            report(standing, is_interrupted=True)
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
