"""The lines of `pente stats`."""

import textwrap
from collections.abc import Sequence

from pente_cli.i18n import _
from pente_core.game import Round, Totals
from pente_core.study.puzzles import Puzzle, PuzzleTotals


def streak_lines(free: Totals, tournament: Totals) -> list[str]:
    lines = [_("Best streak: {count}").format(count=free.best), _("Current streak: {count}").format(count=free.streak)]
    if free.rounds:
        lines.append(_("Rounds: {rounds} (won {won}, lost {lost}, drawn {drawn})").format(**free._asdict()))
    if tournament.rounds:
        text = _("Tournament rule: best {best}, current {streak}, rounds {rounds} (won {won})")
        lines.append(text.format(**tournament._asdict()))
    if not free.rounds and not tournament.rounds:
        lines.append(_("You have not finished a round yet. 'pente play' starts the game."))
    return lines


def puzzle_lines(totals: PuzzleTotals) -> list[str]:
    if not totals.tried and not totals.missed_wins_solved:
        return [_("Puzzles: none tried yet. 'pente puzzle' has {total}.").format(total=totals.total)]
    shipped = _("Puzzles: {solved} solved, {tried} tried, of {total}. You are at grade {grade}/{top}.")
    own = _("Missed wins of your own solved: {count}").format(count=totals.missed_wins_solved)
    return [shipped.format(**totals._asdict(), top=Puzzle.TOP_GRADE), *[own] * bool(totals.missed_wins_solved)]


def runs_table(last_rounds: Sequence[Round], total: int) -> list[str]:
    """Runs, each by the round that ended it."""
    rows = [(_("Round"), _("Ended"), _("Streak"), _("Level"), _("Lost by"))]
    rows += [(str(each.id), _time(each), str(each.streak), str(each.level), _ending(each)) for each in last_rounds]
    title = _("Past runs, newest first ({shown} of {total}):").format(shown=len(last_rounds), total=total)
    return [title, *_aligned(rows), _("'pente stats --rounds' lists every round, to review or retry.")]


def rounds_table(rounds: Sequence[Round]) -> list[str]:
    if not rounds:
        return [_("You have not finished a round yet. 'pente play' starts the game.")]
    results = {"won": _("won by {ending}"), "drawn": _("drawn")}
    rows = [(_("Round"), _("Ended"), _("Level"), _("Moves"), _("Result"))]
    for each in rounds:
        result = results.get(each.result, _("lost by {ending}")).format(ending=_ending(each))
        rows.append((str(each.id), _time(each), str(each.level), str(len(each.board.moves)), result))
    how = _("'pente analyze --round {id}' reviews a round, and 'pente practice --round {id}' retries it.")
    return [*_aligned(rows), *textwrap.wrap(how.format(id=rounds[-1].id), 79, break_on_hyphens=False)]


def _aligned(rows: Sequence[tuple[str, ...]]) -> list[str]:
    """The last column is text, and the others line up on the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(["", *map(str.rjust, row[:-1], widths), row[-1]]) for row in rows]


def _time(finished: Round) -> str:
    return f"{finished.ended:%Y-%m-%d %H:%M}"


def _ending(finished: Round) -> str:
    outcome = finished.board.outcome
    ending = _("resignation") if outcome is None else _("five in a row") if outcome.line else _("five pairs")
    return _("{ending} (tournament)").format(ending=ending) if finished.board.rules.tournament else ending
