"""The result of a match, as text and as JSON."""

import json

import click
from rich.table import Column, Table

from pente_cli.i18n import _, language, printable
from pente_cli.reports.progress import console
from pente_cli.wording.rules import rule_names
from pente_core import Rules
from pente_core.arena import Game, MatchResult, Sprt

_MOST_FORFEITS_SHOWN = 10
_FIGURES = "wins losses draws score elo elo_interval games pairs seconds_per_move seed"


def progress_note(result: MatchResult) -> str:
    note = f"+{result.wins} -{result.losses} ={result.draws}  Elo {_elo_text(result)}"
    return note if result.llr is None else f"{note}  LLR {result.llr:z.2f}"


def forfeit_line(game: Game) -> str:
    text, did = _("Game {number} is forfeited: {player} {did}"), game.error and game.error.translated(language())
    return printable(text.format(number=game.number, player=_loser(game), did=did))


def print_text(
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
        table.add_row(_("Score"), f"{result.score:.1%}")
        table.add_row("Elo", _("{elo} at 95% confidence").format(elo=_elo_text(result)))
        a, b = (f"{1000 * seconds:.1f}" for seconds in result.seconds_per_move)
        table.add_row(_("Time"), _("A {a} ms a move, B {b} ms a move").format(a=a, b=b))
    if any(result.pairs):
        pairs = _("{counts} (openings that gave A 0, 0.5, 1, 1.5, 2 points)")
        table.add_row(_("Pairs"), pairs.format(counts=" ".join(map(str, result.pairs))))
    if sprt:
        verdict = {
            "H0": _("H0 accepted: Elo {elo0}, not {elo1}"),
            "H1": _("H1 accepted: Elo {elo1}, not {elo0}"),
            None: _("undecided between Elo {elo0} and {elo1}"),
        }[result.accepted].format(elo0=f"{sprt.elo0:+g}", elo1=f"{sprt.elo1:+g}")
        ratio = _("(LLR {llr}, bounds ±{bound})").format(llr=f"{result.llr:z.2f}", bound=f"{sprt.bound:.2f}")
        table.add_row("SPRT", f"{verdict} {ratio}")
    console().print(table)
    if losers := list(map(_loser, result.forfeits)):
        heading = _("Forfeits: {a} by A, {b} by B").format(a=losers.count("A"), b=losers.count("B"))
        click.echo("\n".join(["", heading, *map(forfeit_line, result.forfeits[:_MOST_FORFEITS_SHOWN])]))


def print_json(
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
