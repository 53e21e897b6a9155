"""The result of a match, as text and as JSON."""

from pente_cli.i18n import printable
from pente_cli.wording.rules import rule_names
from pente_core import Rules
from pente_core.arena import Game, MatchResult, Sprt

_MOST_FORFEITS_SHOWN = 10


def progress_note(result: MatchResult) -> str:
    """The standing, short enough for the progress line."""
    note = f"+{result.wins} -{result.losses} ={result.draws}  Elo {_elo_text(result)}"
    return note if result.llr is None else f"{note}  LLR {result.llr:z.2f}"


def forfeit_line(game: Game) -> str:
    """Who forfeited a game, and why."""
    return printable(f"Game {game.number} is forfeited: {_loser(game)} {game.forfeit}")


def report_text(
    result: MatchResult, names: tuple[str, str], rules: Rules, sprt: Sprt | None, is_interrupted: bool
) -> str:
    """The report for a person."""
    setting = [f"{result.games} on {rules.size}×{rules.size}", *rule_names(rules, str)]
    rows = [("A", names[0]), ("B", names[1])]
    setting += [f"seed {result.seed}", "interrupted" if is_interrupted else ""]
    rows.append(("Games", ", ".join(filter(None, setting))))
    if result.games:
        rows += [
            ("Result", f"wins {result.wins}, losses {result.losses}, draws {result.draws} for A"),
            ("Score", f"{result.score:.1%}"),
            ("Elo", f"{_elo_text(result)} at 95% confidence"),
            ("Time", "A {:.1f} ms a move, B {:.1f} ms a move".format(*(1000 * s for s in result.seconds_per_move))),
        ]
    if any(result.pairs):
        rows.append(("Pairs", f"{' '.join(map(str, result.pairs))} (openings that gave A 0, 0.5, 1, 1.5, 2 points)"))
    if sprt:
        verdict = {
            "H0": f"H0 accepted: Elo {sprt.elo0:+g}, not {sprt.elo1:+g}",
            "H1": f"H1 accepted: Elo {sprt.elo1:+g}, not {sprt.elo0:+g}",
            None: f"undecided between Elo {sprt.elo0:+g} and {sprt.elo1:+g}",
        }[result.accepted]
        rows.append(("SPRT", f"{verdict} (LLR {result.llr:z.2f}, bounds ±{sprt.bound:.2f})"))
    lines = [printable(f"{label:8}{text}") for label, text in rows]
    if result.forfeits:
        by_a = sum(_loser(game) == "A" for game in result.forfeits)
        lines += ["", f"Forfeits: {by_a} by A, {len(result.forfeits) - by_a} by B"]
        lines += map(forfeit_line, result.forfeits[:_MOST_FORFEITS_SHOWN])
    return "\n".join(lines)


def report_data(
    result: MatchResult, names: tuple[str, str], rules: Rules, sprt: Sprt | None, is_interrupted: bool
) -> dict[str, object]:
    """The report for a program."""
    test = sprt and {
        "elo0": sprt.elo0,
        "elo1": sprt.elo1,
        "llr": result.llr,
        "bound": sprt.bound,
        "accepted": result.accepted,
    }
    return {
        "wins": result.wins,
        "losses": result.losses,
        "draws": result.draws,
        "score": result.score,
        "elo": result.elo,
        "elo_interval": result.elo_interval,
        "games": result.games,
        "pairs": result.pairs,
        "seconds_per_move": result.seconds_per_move,
        "forfeits": [{"game": game.number, "player": _loser(game), "reason": game.forfeit} for game in result.forfeits],
        "sprt": test,
        "interrupted": is_interrupted,
        "players": names,
        "size": rules.size,
        "tournament": rules.tournament,
        "variant": rules.variant,
        "opening": rules.opening,
        "seed": result.seed,
    }


def _elo_text(result: MatchResult) -> str:
    low, high = result.elo_interval
    if high >= result.ELO_LIMIT:
        return f"{round(result.elo):+} (at least {round(low):+})"
    if low <= -result.ELO_LIMIT:
        return f"{round(result.elo):+} (at most {round(high):+})"
    return f"{round(result.elo):+} ({round(low):+} to {round(high):+})"


def _loser(game: Game) -> str:
    return "B" if game.points else "A"
