"""The output of `pente stats`."""

import itertools
from collections.abc import Callable, Iterable, Sequence

from pente_cli.home import home_folder, warn_about
from pente_cli.i18n import _
from pente_cli.reports.rating import level_lines, mistake_lines, rating_lines
from pente_cli.wording.rules import capture_goal
from pente_cli.wording.text import wrap_text
from pente_core import Player
from pente_core.game import PracticeGame, Round, Save, Totals
from pente_core.study import mistake_trends
from pente_core.study.puzzles import Course, Puzzle, PuzzleTotals

_RUNS_SHOWN = 5
_GAMES_SURVEYED = 20
_TABLE_WIDTH = 79


def report_lines(save: Save, width: int = 80, progress: Callable[[int, int], object] | None = None) -> list[str]:
    """The whole report. Each recent game that is new to the coach takes about a second."""
    return [*summary_sections(save, width), *mistakes_section(save, width, progress)]


def summary_sections(save: Save, width: int, *, practice: bool = False) -> list[str]:
    """All of the report that needs no analysis."""
    if practice:
        counts, runs = _practice_lines(save), []
        levels = level_lines(save.practice_games(), _("Results by level, in practice:"), width)
    else:
        free, tournament = save.totals(), save.totals(tournament=True)
        counts = [*_streak_lines(free, tournament), *_puzzle_lines(_puzzle_totals(), _puzzle_totals(defend=True))]
        levels = level_lines(save.games(), _("Results by level, in the streak and in practice:"), width)
        runs = _runs_table(save, free.runs + tournament.runs, width)
    lines = [line for count in counts for line in wrap_text(count, width)]
    for section in filter(None, [rating_lines(save.ratings(), width), levels, runs]):
        lines += ["", *section]
    return lines


def mistakes_section(
    save: Save, width: int, progress: Callable[[int, int], object] | None, *, practice: bool = False
) -> list[str]:
    games = _recent(save.practice_games(newest_first=True) if practice else save.games())
    lines = mistake_lines(mistake_trends(games, cache=home_folder(), progress=progress), len(games), width)
    return ["", *lines] if lines else []


def stats_data(save: Save, progress: Callable[[int, int], object] | None, *, practice: bool) -> dict[str, object]:
    games = _recent(save.practice_games(newest_first=True) if practice else save.rounds(newest_first=True))
    mistakes = mistake_trends(games, cache=home_folder(), progress=progress)
    return {
        **save.totals(practice=practice)._asdict(),
        "tournament": save.totals(tournament=True, practice=practice)._asdict(),
        "puzzles": _puzzle_totals()._asdict(),
        "defences": dict(zip(("total", "tried", "solved"), _puzzle_totals(defend=True), strict=False)),
        "mistakes": [{"topic": mistake.topic, "count": mistake.total} for mistake in mistakes],
        "rating": _rating_data(save),
    }


def games_table(save: Save, *, practice: bool) -> list[str]:
    """Every finished round or practice game, with its number."""
    games: list[Round | PracticeGame] = [*(save.practice_games() if practice else save.rounds())]
    if not games:
        return [_none_yet(practice)]
    rows = [(_("Game") if practice else _("Round"), _("Ended"), _("Level"), _("Moves"), _("Result"))]
    for game in games:
        rows.append((str(game.id), _time(game), str(game.level or "-"), str(len(game.board.moves)), _result(game)))
    if practice:
        how = _("'pente analyze --practice --round {id}' reviews a game.")
    else:
        how = _("'pente analyze --round {id}' reviews a round, and 'pente practice --round {id}' retries it.")
    return [*_aligned(rows), *wrap_text(how.format(id=games[-1].id), _TABLE_WIDTH)]


def _recent(games: Iterable[Round | PracticeGame]) -> list[Round | PracticeGame]:
    return list(itertools.islice((game for game in games if game.level and game.board.moves), _GAMES_SURVEYED))


def _rating_data(save: Save) -> dict[str, int] | None:
    rating = save.rating()
    if not rating.games:
        return None
    value, deviation = round(rating.value), round(rating.deviation)
    return {"value": value, "deviation": deviation, "games": rating.games, "level": rating.even_level()}


def _puzzle_totals(*, defend: bool = False) -> PuzzleTotals:
    return Course(home_folder(), warn_about).totals(defend=defend)


def _none_yet(practice: bool) -> str:
    if practice:
        return _("You have not finished a practice game yet. 'pente practice' starts one.")
    return _("You have not finished a round yet. 'pente play' starts the game.")


def _streak_lines(free: Totals, tournament: Totals) -> list[str]:
    lines = [_("Best streak: {count}").format(count=free.best), _("Current streak: {count}").format(count=free.streak)]
    if free.rounds:
        lines.append(_("Rounds: {rounds} (won {won}, lost {lost}, drawn {drawn})").format(**free._asdict()))
    if tournament.rounds:
        text = _("Tournament rule: best {best}, current {streak}, rounds {rounds} (won {won})")
        lines.append(text.format(**tournament._asdict()))
    if not free.rounds and not tournament.rounds:
        lines.append(_none_yet(practice=False))
    return lines


def _practice_lines(save: Save) -> list[str]:
    both = Totals(*map(sum, zip(save.totals(practice=True), save.totals(tournament=True, practice=True), strict=True)))
    if not both.rounds:
        return [_none_yet(practice=True)]
    lines = [_("Practice games: {rounds} (won {won}, lost {lost}, drawn {drawn})").format(**both._asdict())]
    if shared := both.rounds - both.won - both.lost - both.drawn:
        lines.append(_("Between two people: {count}").format(count=shared))
    return [*lines, _("'pente stats --practice --rounds' lists them.")]


def _puzzle_lines(wins: PuzzleTotals, defences: PuzzleTotals) -> list[str]:
    totals = wins._replace(
        total=wins.total + defences.total, tried=wins.tried + defences.tried, solved=wins.solved + defences.solved
    )
    if not totals.tried and not totals.missed_wins_solved:
        return [_("Puzzles: none tried yet. 'pente puzzle' has {total}.").format(total=totals.total)]
    shipped = _("Puzzles: {solved} solved, {tried} tried, of {total}. You are at grade {grade}/{top}.")
    lines = [shipped.format(**totals._asdict(), top=Puzzle.TOP_GRADE)]
    if totals.missed_wins_solved:
        lines.append(_("Missed wins of your own solved: {count}").format(count=totals.missed_wins_solved))
    return lines


def _runs_table(save: Save, total: int, width: int) -> list[str]:
    """The last runs, each by the round that ended it."""
    last_rounds = list(itertools.islice(save.rounds(newest_first=True, lost_only=True), _RUNS_SHOWN))
    if not last_rounds:
        return []
    rows = [(_("Round"), _("Ended"), _("Streak"), _("Level"), _("Lost by"))]
    rows += [(str(each.id), _time(each), str(each.streak), str(each.level), _ending(each)) for each in last_rounds]
    title = _("Past runs, newest first ({shown} of {total}):").format(shown=len(last_rounds), total=total)
    how = _("'pente stats --rounds' lists every round, to review or retry.")
    return [title, *_aligned(rows), *wrap_text(how, width)]


def _aligned(rows: Sequence[tuple[str, ...]]) -> list[str]:
    """The last column is text, and the others line up on the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(["", *map(str.rjust, row[:-1], widths), row[-1]]) for row in rows]


def _time(game: Round | PracticeGame) -> str:
    return f"{game.ended:%Y-%m-%d %H:%M}"


def _result(game: Round | PracticeGame) -> str:
    if game.result == "drawn":
        return _("drawn")
    if game.level is None:
        is_blacks = (game.result == "won") == (game.colour is Player.BLACK)
        text = _("black won by {ending}") if is_blacks else _("white won by {ending}")
    else:
        text = _("won by {ending}") if game.result == "won" else _("lost by {ending}")
    return text.format(ending=_ending(game))


def _ending(game: Round | PracticeGame) -> str:
    outcome, rules = game.board.outcome, game.board.rules
    if outcome is None:
        ending = _("resignation")
    elif outcome.line:
        ending = _("five in a row")
    else:
        ending = capture_goal(rules)
    return _("{ending} (tournament)").format(ending=ending) if rules.tournament else ending
