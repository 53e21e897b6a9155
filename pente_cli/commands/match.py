"""`pente match`: two players, many games, and an Elo difference."""

import contextlib
import json
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import Any

import click
from rich.table import Column, Table

from pente_cli.destination import check_destination
from pente_cli.i18n import _, figure, language, printable
from pente_cli.options import Asked, default_of, rule_options
from pente_cli.reports.progress import ProgressLine, console
from pente_cli.wording.rules import rule_names
from pente_core import Board, PenteError, Rules, records
from pente_core.arena import Game, MatchResult, Sprt, play_match

_WAIT = default_of(play_match, "timeout")
_MOST_FORFEITS_SHOWN = 10
_FIGURES = "wins losses draws score elo elo_interval games pairs seconds_per_move seed"


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--games", default=100, show_default=True, metavar="N", help="How many games to play, at most.")
@click.option("--size", type=int, metavar="N", help="The board size, 5 to 19.  [default: the openings', or 13]")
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
    a: str, b: str, size: int | None, asked: Asked, openings: str | None, pgn: str | None, as_json: bool, **options: Any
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
    standings, given = deque[MatchResult](maxlen=1), asked if size is None else {**asked, "size": size}
    rules = Rules(**given)
    options["sprt"] = options["sprt"] and Sprt(*options["sprt"])
    if openings is not None:
        boards = [_under(given, game.board) for game in records.read(openings, size=size, variant=rules.variant)]
        options["openings"], rules = boards, boards[0].rules if boards else rules
    if pgn and pgn != "-":
        check_destination(pgn)

    def note(game: Game | None, result: MatchResult) -> None:
        standings.append(result)
        # Even before the first game, so that a file that cannot take games costs none.
        if pgn is not None:
            records.write([game.record(a, b)] if game else [], sys.stdout if pgn == "-" else pgn, append=True)
        if game and game.forfeit:
            line.say(_forfeit_line(game))
        line.update(result.games, options["games"], _progress_note(result) if game else "")

    report = partial(_print_json if as_json else _print_text, (a, b), rules, options["sprt"])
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


def _under(given: Asked, board: Board) -> Board:
    """An opening keeps its own size and variant, unless others are given."""
    return board.with_rules(Rules(**{"size": board.rules.size, "variant": board.rules.variant, **given}))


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


def _progress_note(result: MatchResult) -> str:
    note = f"+{result.wins} -{result.losses} ={result.draws}  Elo {_elo_text(result)}"
    return note if result.llr is None else f"{note}  LLR {result.llr:z.2f}"


def _forfeit_line(game: Game) -> str:
    text, did = _("Game {number} is forfeited: {player} {did}"), game.error and game.error.translated(language())
    return printable(text.format(number=game.number, player=_loser(game), did=did))


def _print_text(
    names: tuple[str, str], rules: Rules, sprt: Sprt | None, result: MatchResult, is_interrupted: bool
) -> None:
    table = Table.grid(Column(style="bold"), Column(overflow="fold"), padding=(0, 2))
    for side, name in zip("AB", names, strict=True):
        table.add_row(side, printable(name))
    setting = [_("{games} on {size}×{size}").format(games=result.games, size=rules.size), *rule_names(rules)]
    setting += [_("seed {seed}").format(seed=result.seed), *[_("interrupted")] * is_interrupted]
    table.add_row(_("Games"), ", ".join(setting))
    if result.games:
        table.add_row(_("Result"), _("wins {wins}, losses {losses}, draws {draws} for A").format(**vars(result)))
        table.add_row(_("Score"), figure(result.score, ".1%"))
        table.add_row("Elo", _("{elo} at 95% confidence").format(elo=_elo_text(result)))
        a, b = (figure(1000 * seconds, ".1f") for seconds in result.seconds_per_move)
        table.add_row(_("Time"), _("A {a} ms a move, B {b} ms a move").format(a=a, b=b))
    if any(result.pairs):
        pairs = _("{counts} (openings that gave A 0, 0.5, 1, 1.5, 2 points)")
        table.add_row(_("Pairs"), pairs.format(counts=" ".join(map(str, result.pairs))))
    if sprt and result.llr is not None:
        verdict = {
            "H0": _("H0 accepted: Elo {elo0}, not {elo1}"),
            "H1": _("H1 accepted: Elo {elo1}, not {elo0}"),
            None: _("undecided between Elo {elo0} and {elo1}"),
        }[result.accepted].format(elo0=f"{sprt.elo0:+g}", elo1=f"{sprt.elo1:+g}")
        ratio = _("(LLR {llr}, bounds ±{bound})").format(
            llr=figure(result.llr, "z.2f"), bound=figure(sprt.bound, ".2f")
        )
        table.add_row("SPRT", f"{verdict} {ratio}")
    console().print(table)
    if losers := list(map(_loser, result.forfeits)):
        heading = _("Forfeits: {a} by A, {b} by B").format(a=losers.count("A"), b=losers.count("B"))
        click.echo("\n".join(["", heading, *map(_forfeit_line, result.forfeits[:_MOST_FORFEITS_SHOWN])]))


def _print_json(
    names: tuple[str, str], rules: Rules, sprt: Sprt | None, result: MatchResult, is_interrupted: bool
) -> None:
    test = sprt and dict[str, object](elo0=sprt.elo0, elo1=sprt.elo1, bound=sprt.bound)
    data = {
        **{name: getattr(result, name) for name in _FIGURES.split()},
        "forfeits": [{"game": game.number, "player": _loser(game), "reason": game.forfeit} for game in result.forfeits],
        "sprt": test and {**test, "llr": result.llr, "accepted": result.accepted},
        "interrupted": is_interrupted,
        "players": names,
        **{name: getattr(rules, name) for name in ("size", "tournament", "variant", "opening")},
    }
    click.echo(json.dumps(data, allow_nan=False))


def _elo_text(result: MatchResult) -> str:
    low, high = result.elo_interval
    text = _("{elo} ({low} to {high})")
    if max(high, -low) >= result.ELO_LIMIT:
        text = _("{elo} (at least {low})") if high >= result.ELO_LIMIT else _("{elo} (at most {high})")
    return text.format(elo=f"{round(result.elo):+}", low=f"{round(low):+}", high=f"{round(high):+}")


def _loser(game: Game) -> str:
    return "B" if game.points else "A"
