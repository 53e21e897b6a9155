"""The report of `pente stats`, which is also the Progress page of the home screen."""

import functools
import itertools
import math
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError

from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from pente_cli.home import home_folder, warn_about
from pente_cli.i18n import N_, _, has_symbols, ngettext
from pente_cli.render import wants_colour, wrap_text
from pente_cli.wording.coach import coach
from pente_cli.wording.rounds import game_ending, game_result, game_time
from pente_core.game import FinishedGame, Rating
from pente_core.study import MistakeTrend, Progress
from pente_core.study.puzzles import Puzzle

_RUNS_SHOWN, _MISTAKES_SHOWN = 5, 3
# Below the first width each part has rows of its own, and no report is wider than the second.
_TWO_COLUMNS, WIDEST = 76, 120
_POINTS_IN_A_ROW = (10, 20, 50, 100, 200, 500)
_TRENDS = {
    "rarer": (N_("Getting rarer: {earlier} in the earlier {half} games, {later} in the last {half}."), "green"),
    "steady": (N_("No clear change: {earlier} in the earlier {half} games, {later} in the last {half}."), "dim"),
    "commoner": (N_("Getting commoner: {earlier} in the earlier {half} games, {later} in the last {half}."), "red"),
}


def report_page(cancel: threading.Event) -> Callable[[int, int], list[str]]:
    """Analyse the recent games, and give what draws the whole report for a window."""

    def stop_if_cancelled(_done: int, _total: int) -> None:
        if cancel.is_set():
            raise CancelledError

    @functools.cache
    def draw(columns: int, rows: int) -> list[str]:
        page = Console(width=min(columns, WIDEST), force_terminal=wants_colour(), markup=False, highlight=False)
        with page.capture() as capture:
            page.print(top(page.width, rows), *rest)
        return capture.get().splitlines()

    player = Progress(home_folder(), warn_about)
    top, rest = overview(player), [mistakes_part(*player.mistakes(progress=stop_if_cancelled)), runs_part(player)]
    return draw


def overview(player: Progress, *, practice: bool = False) -> Callable[[int, int], RenderableType]:
    """What draws three cards for a window, and below them the rating over time beside the results by level."""
    ratings, levels = player.save.ratings(), player.save.results_by_level(practice=practice)
    cards = [_practice_card(player) if practice else _streak_card(player), _rating_card(ratings), _puzzle_card(player)]

    def draw(columns: int, rows: int) -> RenderableType:
        is_wide, charts = columns >= _TWO_COLUMNS, list[RenderableType]()
        has_both = is_wide and levels and len(ratings) > 1
        left, right = (columns - columns // 3 - 6, columns // 3 + 4) if has_both else (columns, columns)
        if len(ratings) > 1:
            chart = rating_chart([each.value for each in ratings], left, max(len(levels) - 2, min(rows // 4, 12), 5))
            charts.append(_part(_("Rating, game by game"), *chart))
        if levels:
            charts.append(_part(_("Results by level"), *_level_bars(levels, right)))
        top = _beside(cards, [1, 1, 1]) if is_wide else Group(*cards)
        return Group(top, _beside(charts, [left, right]) if has_both else Group(*charts))

    return draw


def _streak_card(player: Progress) -> RenderableType:
    free, fairer = player.save.totals(), player.save.totals(tournament=True)
    text = _("Best streak: {best}\nCurrent streak: {streak}\nRounds: {rounds}\nWon {won}, lost {lost}, drawn {drawn}")
    tournament = _("Tournament: best {best}, current {streak}").format(**fairer._asdict())
    return _card(_("The streak"), text.format(**free._asdict()), tournament if fairer.rounds else "")


def _practice_card(player: Progress) -> RenderableType:
    totals = player.save.totals(tournament=None, practice=True)
    text = _("Practice games: {rounds}\nWon {won}, lost {lost}, drawn {drawn}").format(**totals._asdict())
    shared = totals.rounds - totals.won - totals.lost - totals.drawn
    return _card(_("Practice"), text, _("Between two people: {count}").format(count=shared) if shared else "")


def _rating_card(ratings: Sequence[Rating]) -> RenderableType:
    if not ratings:
        return _card(_("Rating"), _("None yet\nFinish a round of the streak"))
    now = ratings[-1]
    text = _("{value:.0f} {change}\nGive or take {deviation:.0f}\nRated games: {games}\nAuto level: {level}")
    values = {"value": now.value, "deviation": now.deviation, "games": now.games, "level": now.even_level()}
    return _card(_("Rating"), text.format(**values, change=f"({now.change:+})" if now.change else ""))


def _puzzle_card(player: Progress) -> RenderableType:
    wins, defences, tutorial = player.course.totals(), player.course.totals(defend=True), player.tutorial
    counts = {name: getattr(wins, name) + getattr(defences, name) for name in ("total", "tried", "solved")}
    text = _("Grade {grade} of {top}\nTried: {tried} of {total}\nSolved: {solved}")
    lessons = _("Lessons: {done} of {total}").format(done=len(tutorial.finished()), total=len(tutorial.TOPICS))
    own = _("Missed wins found: {count}").format(count=wins.missed_wins_solved) if wins.missed_wins_solved else ""
    return _card(_("Puzzles and lessons"), text.format(**counts, grade=wins.grade, top=Puzzle.TOP_GRADE), own, lessons)


def _level_bars(levels: Mapping[int, tuple[int, int]], columns: int) -> Iterator[Text]:
    counts = [_("won {won} of {played}").format(won=won, played=played) for won, played in levels.values()]
    room, (full, empty) = max(columns - 4 - max(map(len, counts)), 1), "■·" if has_symbols() else "#."
    for (level, (won, played)), count in zip(levels.items(), counts, strict=True):
        filled = round(room * won / played)
        yield Text.assemble(f"{level:2} ", (full * filled, "green"), (empty * (room - filled), "dim"), f" {count}")


def rating_chart(values: Sequence[float], columns: int, rows: int) -> list[Text]:
    """Bars, oldest on the left. A label is the rating in the middle of its row, where its tick points."""
    cells, side, corner, floor = (" ▁▂▃▄▅▆▇█", "┤", "└", "─") if has_symbols() else (" ....::##", "|", "+", "-")
    count, columns = len(values), max(columns - 6, 1)
    # A column shows the last of the games that share it.
    shown = [values[math.ceil((column + 1) * count / columns) - 1] for column in range(columns)]
    step = next((each for each in _POINTS_IN_A_ROW if round(max(shown) / each) - round(min(shown) / each) < rows), 1000)
    lines = []
    for label in range(round(max(shown) / step) * step, (round(min(shown) / step) - 1) * step, -step):
        eighths = (math.floor(8 * (value - label) / step + 4.5) for value in shown)
        bars = "".join(cells[min(max(each, 0), 8)] for each in eighths)
        lines.append(Text.assemble(f"{label:4} {side}", (bars, "cyan")))
    return [*lines, Text(f"{corner:>6}{floor * columns}"), Text(f"{'1':>7}{count:>{columns - 1}}", "dim")]


def mistakes_part(mistakes: Sequence[MistakeTrend], games: int) -> RenderableType:
    table = Table.grid(Column(justify="right", style="bold"), Column(), padding=(0, 2))
    for mistake in mistakes[:_MISTAKES_SHOWN]:
        name, advice = coach().topic(mistake.topic)
        table.add_row(str(mistake.total), Text.assemble((name, "bold"), f": {advice}"))
        if mistake.direction:
            text, style = _TRENDS[mistake.direction]
            trend = _(text).format(earlier=mistake.earlier, later=mistake.later, half=games // 2)
            table.add_row("", Text(trend, style))
    if mistakes and not mistakes[0].direction:
        table.add_row("", Text(_("After four games, this shows whether each is getting rarer."), "dim"))
    title = ngettext("Your mistakes in the last game", "Your most common mistakes in the last {count} games", games)
    return _part(title.format(count=games), table) if mistakes else Group()


def runs_part(player: Progress) -> RenderableType:
    """The last runs, each by the round that ended it."""
    rounds = itertools.islice(player.save.rounds(newest_first=True, lost_only=True), _RUNS_SHOWN)
    rows = [(each.id, game_time(each), each.streak, each.level, game_ending(each)) for each in rounds]
    headings, *lines = _table([_("Round"), _("Ended"), _("Streak"), _("Level"), _("Lost by")], rows)
    how = Text(_("'pente stats --rounds' lists every round, to review or retry."), "dim")
    return _part(_("Past runs, newest first"), Text(headings, "bold"), *lines, how) if rows else Group()


def games_table(player: Progress, *, practice: bool) -> str:
    """Every finished round or practice game, with its number."""
    games: list[FinishedGame] = [*(player.save.practice_games() if practice else player.save.rounds())]
    if not games and practice:
        return _("You have not finished a practice game yet. 'pente practice' starts one.")
    if not games:
        return _("You have not finished a round yet. 'pente play' starts the game.")
    how = _("'pente analyze --round {id}' reviews a round, and 'pente practice --round {id}' retries it.")
    how = _("'pente analyze --practice --round {id}' reviews a game.") if practice else how
    rows = [(game.id, game_time(game), game.level or "-", len(game.board.moves), game_result(game)) for game in games]
    headings = [_("Game") if practice else _("Round"), _("Ended"), _("Level"), _("Moves"), _("Result")]
    return "\n".join([*_table(headings, rows), *wrap_text(how.format(id=games[-1].id), _TWO_COLUMNS)])


def _part(title: str, *lines: RenderableType) -> RenderableType:
    rule = Rule(Text(title, "bold cyan"), characters="─" if has_symbols() else "-", style="dim", align="left")
    return Group(rule, *filter(None, lines), "")


def _card(title: str, text: str, *more: str) -> RenderableType:
    first, *others = text.splitlines()
    return _part(title, Text(first, "bold"), *others, *more)


def _beside(parts: Sequence[RenderableType], shares: Sequence[int]) -> Table:
    grid = Table.grid(*(Column(ratio=share) for share in shares), padding=(0, 2), expand=True)
    grid.add_row(*parts)
    return grid


def _table(headings: Sequence[str], rows: Sequence[tuple[object, ...]]) -> list[str]:
    """The last column is text, and the others line up on the right. Rich takes seconds over thousands of rounds."""
    cells = [[str(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join([*map(str.rjust, row[:-1], widths), row[-1]]) for row in cells]
